// Draws solids with WebGL 2. All that it keeps belongs to one context, so a lost one just needs a new Renderer.

const VERTEX_SHADER = `#version 300 es
in vec3 position, normal;
in vec2 coordinates;
in float light;
uniform mat3 axes;
uniform vec3 eye;
uniform vec4 lens;
uniform vec2 centre;
out vec3 facing;
out vec2 place;
out float shade;
void main() {
  vec3 seen = (position - eye) * axes;
  gl_Position = vec4(seen.xy * lens.xy - centre * seen.z, seen.z * lens.z + lens.w, -seen.z);
  facing = normal * axes;
  place = vec2(coordinates.x, 1.0 - coordinates.y);
  shade = light;
}`;

// The lamp is that of the window, in app/viewer/triangles.py.
const FRAGMENT_SHADER = `#version 300 es
precision highp float;
const vec3 LAMP = vec3(-0.38, 0.36, 0.852);
in vec3 facing;
in vec2 place;
in float shade;
uniform sampler2D picture;
uniform vec3 colour;
uniform float gloss;
out vec4 pixel;
void main() {
  vec3 normal = normalize(facing);
  vec4 paint = texture(picture, place);
  float lit = shade * (0.64 + 0.4 * max(0.0, dot(normal, LAMP)));
  float glint = gloss * pow(max(0.0, reflect(-LAMP, normal).z), 24.0);
  pixel = vec4(paint.rgb * colour * lit + glint, paint.a);
}`;

export class Renderer {
  /** @type {Map<Solid, {arrays: WebGLVertexArrayObject, buffers: WebGLBuffer[]}>} */
  #meshes = new Map();
  /** @type {Map<Solid["texture"], WebGLTexture>} */
  #textures = new Map();

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.gl = gl;
    this.program = gl.createProgram();
    for (const [kind, source] of new Map([
      [gl.VERTEX_SHADER, VERTEX_SHADER],
      [gl.FRAGMENT_SHADER, FRAGMENT_SHADER],
    ])) {
      const shader = /** @type {WebGLShader} */ (gl.createShader(kind));
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(this.program, shader);
    }
    gl.linkProgram(this.program);
    gl.useProgram(this.program);
    for (const feature of [gl.DEPTH_TEST, gl.CULL_FACE, gl.BLEND]) gl.enable(feature);
    gl.blendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  }

  /**
   * @param {Solid[]} solids @param {import("./camera.js").Camera} camera
   * @param {Point} size In the camera's pixels. @param {number} walked The share of the path to show.
   */
  draw(solids, camera, [width, height], walked) {
    const gl = this.gl;
    const uniform = (/** @type {string} */ name) => gl.getUniformLocation(this.program, name);
    const { axes, distance, size, scale, centre, focus } = camera;
    const [near, far] = [distance - size, distance + size];
    const lens = [width, height].map((side) => (2 * scale * distance) / side);
    this.#keepOnly(solids);
    gl.viewport(0, 0, gl.canvas.width, gl.canvas.height);
    gl.uniformMatrix3fv(uniform("axes"), false, axes.flat());
    gl.uniform3fv(
      uniform("eye"),
      focus.map((x, i) => x + axes[2][i] * distance),
    );
    gl.uniform4fv(uniform("lens"), [...lens, (far + near) / (near - far), (2 * far * near) / (near - far)]);
    gl.uniform2f(uniform("centre"), (2 * centre[0]) / width - 1, 1 - (2 * centre[1]) / height);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    for (const solid of solids) {
      gl.uniform3fv(uniform("colour"), solid.colour);
      gl.uniform1f(uniform("gloss"), solid.isCord ? 0.25 : 0);
      gl.bindTexture(gl.TEXTURE_2D, this.#textures.get(solid.texture) ?? this.#addTexture(solid.texture));
      gl.bindVertexArray(this.#meshes.get(solid)?.arrays ?? this.#addMesh(solid));
      gl.drawElements(gl.TRIANGLES, 3 * facesWalked(solid, walked), gl.UNSIGNED_INT, 0);
    }
  }

  /** @param {Solid[]} solids */
  #keepOnly(solids) {
    for (const [solid, { arrays, buffers }] of this.#meshes) {
      if (solids.includes(solid)) continue;
      for (const buffer of buffers) this.gl.deleteBuffer(buffer);
      this.gl.deleteVertexArray(arrays);
      this.#meshes.delete(solid);
    }
    for (const [image, texture] of this.#textures) {
      if (solids.some((solid) => solid.texture === image)) continue;
      this.gl.deleteTexture(texture);
      this.#textures.delete(image);
    }
  }

  /** @param {Solid["texture"]} image */
  #addTexture(image) {
    const gl = this.gl;
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    const pixels = image ?? new ImageData(Uint8ClampedArray.of(255, 255, 255, 255), 1);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    gl.generateMipmap(gl.TEXTURE_2D);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    const sharp = gl.getExtension("EXT_texture_filter_anisotropic");
    if (sharp) gl.texParameterf(gl.TEXTURE_2D, sharp.TEXTURE_MAX_ANISOTROPY_EXT, 8);
    this.#textures.set(image, texture);
    return texture;
  }

  /** @param {Solid} solid */
  #addMesh(solid) {
    const gl = this.gl;
    const arrays = gl.createVertexArray();
    /** @type {WebGLBuffer[]} */
    const buffers = [];
    const upload = (/** @type {number} */ target, /** @type {ArrayBufferView} */ values) => {
      buffers.unshift(gl.createBuffer());
      gl.bindBuffer(target, buffers[0]);
      gl.bufferData(target, values, gl.STATIC_DRAW);
    };
    gl.bindVertexArray(arrays);
    for (const { name, values, size, kind } of [
      { name: "position", values: solid.positions, size: 3, kind: gl.FLOAT },
      { name: "normal", values: solid.normals, size: 3, kind: gl.BYTE },
      { name: "coordinates", values: solid.coordinates, size: 2, kind: gl.FLOAT },
      { name: "light", values: solid.light, size: 1, kind: gl.UNSIGNED_BYTE },
    ]) {
      const location = gl.getAttribLocation(this.program, name);
      upload(gl.ARRAY_BUFFER, values);
      gl.enableVertexAttribArray(location);
      gl.vertexAttribPointer(location, size, kind, true, 0, 0);
    }
    upload(gl.ELEMENT_ARRAY_BUFFER, solid.faces);
    this.#meshes.set(solid, { arrays, buffers });
    return arrays;
  }
}

/** @param {Solid} solid @param {number} walked */
export function facesWalked({ reached, faces }, walked) {
  const hidden = reached && walked < 1 ? reached.findIndex((share) => share > walked) : -1;
  return hidden < 0 ? faces.length / 3 : hidden;
}
