// Draws the scene that page.py embeds. z is up, and a cell is one unit.

const VERTEX_SHADER = `#version 300 es
in vec3 position, normal;
in vec2 coordinates;
in float light;
uniform mat3 axes;
uniform vec3 eye;
uniform vec4 lens;
out vec3 facing;
out vec2 place;
out float shade;
void main() {
  vec3 seen = (position - eye) * axes;
  gl_Position = vec4(seen.xy * lens.xy, seen.z * lens.z + lens.w, -seen.z);
  facing = normal * axes;
  place = vec2(coordinates.x, 1.0 - coordinates.y);
  shade = light;
}`;

const FRAGMENT_SHADER = `#version 300 es
precision highp float;
in vec3 facing;
in vec2 place;
in float shade;
uniform sampler2D picture;
uniform vec3 colour, lamp;
uniform vec4 finish; // ambient, diffuse, gloss, shine
out vec4 pixel;
void main() {
  vec3 normal = normalize(facing);
  vec4 paint = texture(picture, place);
  float lit = shade * (finish.x + finish.y * max(0.0, dot(normal, lamp)));
  float glint = finish.z * pow(max(0.0, reflect(-lamp, normal).z), finish.w);
  pixel = vec4(paint.rgb * colour * lit + glint, paint.a);
}`;

const STEEPEST = 1.56;
const TURN_PER_PIXEL = 0.008;

const scene = JSON.parse(document.getElementById("scene").textContent);
const canvas = document.querySelector("canvas");
const slider = document.querySelector("#walk input");
const gl = canvas.getContext("webgl2", { preserveDrawingBuffer: true }); // so that it can be printed

const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const along = (point, way, distance) => point.map((x, i) => x + way[i] * distance);
const clamp = (x, low, high) => Math.min(high, Math.max(low, x));

// Loading

function linkProgram() {
  const program = gl.createProgram();
  for (const [kind, source] of [[gl.VERTEX_SHADER, VERTEX_SHADER], [gl.FRAGMENT_SHADER, FRAGMENT_SHADER]]) {
    const shader = gl.createShader(kind);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(gl.getProgramInfoLog(program));
  gl.useProgram(program);
  return program;
}

function unpack(text) {
  const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
}

async function loadTexture(address) {
  let image = new ImageData(Uint8ClampedArray.of(255, 255, 255, 255), 1);
  if (address) {
    image = new Image();
    await new Promise((onload, onerror) => Object.assign(image, { onload, onerror, src: address }));
  }
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, image);
  gl.generateMipmap(gl.TEXTURE_2D);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
  const sharp = gl.getExtension("EXT_texture_filter_anisotropic");
  if (sharp) gl.texParameterf(gl.TEXTURE_2D, sharp.TEXTURE_MAX_ANISOTROPY_EXT, 8);
  return texture;
}

async function loadBody(program, body) {
  const attributes = [
    ["position", await unpack(body.positions), 3, gl.FLOAT],
    ["normal", await unpack(body.normals), 3, gl.BYTE],
    ["coordinates", await unpack(body.coordinates), 2, gl.FLOAT],
    ["light", await unpack(body.light), 1, gl.UNSIGNED_BYTE],
  ];
  const faces = new Uint32Array(await unpack(body.faces));
  const reached = body.reached && new Float32Array(await unpack(body.reached));
  const texture = await loadTexture(body.texture);
  const arrays = gl.createVertexArray();
  gl.bindVertexArray(arrays);
  for (const [name, data, size, kind] of attributes) {
    const location = gl.getAttribLocation(program, name);
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, data, gl.STATIC_DRAW);
    gl.enableVertexAttribArray(location);
    gl.vertexAttribPointer(location, size, kind, true, 0, 0);
  }
  gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, faces, gl.STATIC_DRAW);
  return { ...body, arrays, texture, reached, corners: faces.length };
}

function addLabel(label) {
  const element = canvas.parentElement.appendChild(document.createElement("div"));
  element.className = "label";
  element.appendChild(document.createElement("b")).textContent = label.text;
  element.appendChild(document.createElement("small")).textContent = label.detail;
  return { ...label, element };
}

// The camera

class Camera {
  constructor() {
    this.reset();
  }

  reset() {
    const aspect = canvas.clientWidth / canvas.clientHeight;
    const shot = scene.shots.findLast((each) => each.aspect <= aspect) ?? scene.shots[0];
    Object.assign(this, { focus: shot.focus, distance: shot.distance, isMoved: false });
    Object.assign(this, { azimuth: scene.azimuth, elevation: scene.elevation });
  }

  get axes() {
    const [cos, sin] = [Math.cos(this.azimuth), Math.sin(this.azimuth)];
    const [level, rise] = [Math.cos(this.elevation), Math.sin(this.elevation)];
    return { right: [-sin, cos, 0], up: [-cos * rise, -sin * rise, level], back: [cos * level, sin * level, rise] };
  }

  get eye() {
    return along(this.focus, this.axes.back, this.distance);
  }

  // Pixels that one cell covers at a distance of one.
  get focalLength() {
    return canvas.clientHeight / 2 / Math.tan(scene.viewAngle / 2);
  }

  turn(right, down) {
    this.azimuth -= right * TURN_PER_PIXEL;
    this.elevation = clamp(this.elevation + down * TURN_PER_PIXEL, -STEEPEST, STEEPEST);
    this.isMoved = true;
  }

  slide(right, down) {
    const scale = this.distance / this.focalLength;
    this.focus = along(along(this.focus, this.axes.right, -right * scale), this.axes.up, down * scale);
    this.isMoved = true;
  }

  zoom(factor) {
    this.distance = clamp(this.distance / factor, 4, 20 * scene.size);
    this.isMoved = true;
  }
}

// Drawing

function drawBodies(program, bodies, camera) {
  const uniform = (name) => gl.getUniformLocation(program, name);
  const { right, up, back } = camera.axes;
  const { towards, ambient, diffuse, gloss, shine } = scene.lighting;
  const near = Math.max(camera.distance / 20, camera.distance - 2 * scene.size);
  const far = camera.distance + 2 * scene.size;
  const [wide, high] = [canvas.clientWidth, canvas.clientHeight].map((side) => 2 * camera.focalLength / side);
  gl.uniformMatrix3fv(uniform("axes"), false, [...right, ...up, ...back]);
  gl.uniform3fv(uniform("eye"), camera.eye);
  gl.uniform4f(uniform("lens"), wide, high, (far + near) / (near - far), 2 * far * near / (near - far));
  gl.uniform3fv(uniform("lamp"), towards);
  gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
  for (const body of bodies) {
    const hidden = body.reached ? body.reached.findIndex((share) => share >= slider.valueAsNumber) : -1;
    gl.uniform3fv(uniform("colour"), body.colour);
    gl.uniform4f(uniform("finish"), ambient, diffuse, body.isCord ? gloss : 0, shine);
    gl.bindTexture(gl.TEXTURE_2D, body.texture);
    gl.bindVertexArray(body.arrays);
    gl.drawElements(gl.TRIANGLES, hidden < 0 ? body.corners : 3 * hidden, gl.UNSIGNED_INT, 0);
  }
}

// A label that would cover an earlier one stays hidden.
function placeLabels(labels, camera) {
  const { right, up, back } = camera.axes;
  const taken = [];
  for (const { at, reach, element } of labels) {
    const seen = along(along(at, right, reach), camera.eye, -1);
    const scale = -camera.focalLength / dot(seen, back);
    const x = canvas.clientWidth / 2 + dot(seen, right) * scale;
    const y = canvas.clientHeight / 2 - dot(seen, up) * scale;
    element.hidden = scale < 0 || taken.some((other) => Math.abs(other - y) < 28);
    // In shares of the canvas, so that they stretch with it where no frame is drawn, as in print.
    element.style.left = `${100 * x / canvas.clientWidth}%`;
    element.style.top = `${100 * y / canvas.clientHeight}%`;
    if (!element.hidden) taken.push(y);
  }
}

// Input

function followPointers(camera) {
  const pointers = new Map();
  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, [event.clientX, event.clientY]);
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => pointers.delete(event.pointerId);
  return (event) => {
    const [before, now] = [pointers.get(event.pointerId), [event.clientX, event.clientY]];
    if (!before) return false;
    const [right, down] = [now[0] - before[0], now[1] - before[1]];
    const other = [...pointers.values()].find((each) => each !== before);
    pointers.set(event.pointerId, now);
    if (other) {
      const gap = ([x, y]) => Math.max(1, Math.hypot(x - other[0], y - other[1]));
      camera.zoom(gap(now) / gap(before));
      camera.slide(right / 2, down / 2);
    } else if (event.shiftKey || event.buttons > 1) {
      camera.slide(right, down);
    } else {
      camera.turn(right, down);
    }
    return true;
  };
}

function listen(camera, redraw) {
  const drag = followPointers(camera);
  const keys = {
    ArrowLeft: () => camera.turn(-30, 0),
    ArrowRight: () => camera.turn(30, 0),
    ArrowUp: () => camera.turn(0, -15),
    ArrowDown: () => camera.turn(0, 15),
    "+": () => camera.zoom(1.2),
    "-": () => camera.zoom(1 / 1.2),
  };
  canvas.onpointermove = (event) => drag(event) && redraw();
  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.onwheel = (event) => {
    event.preventDefault();
    camera.zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.04 : 0.0015)));
    redraw();
  };
  document.onkeydown = (event) => {
    if (event.target === slider || event.ctrlKey || event.metaKey) return;
    keys[event.key]?.();
    redraw();
  };
  document.querySelector("button").onclick = () => {
    camera.reset();
    redraw();
  };
  slider.oninput = redraw;
}

async function start() {
  if (!gl) throw new Error("WebGL 2 is turned off, or missing");
  const program = linkProgram();
  const bodies = await Promise.all(scene.bodies.map((body) => loadBody(program, body)));
  const labels = scene.labels.map(addLabel);
  const camera = new Camera();
  gl.enable(gl.DEPTH_TEST);
  gl.enable(gl.CULL_FACE);
  gl.enable(gl.BLEND);
  gl.blendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  let isDue = false;
  const draw = () => {
    const sharpness = Math.max(1.5, devicePixelRatio);
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * sharpness));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    gl.viewport(0, 0, width, height);
    drawBodies(program, bodies, camera);
    placeLabels(labels, camera);
    document.body.dataset.state = "drawn";
    isDue = false;
  };
  document.getElementById("walk").hidden = !bodies.some((body) => body.reached);
  listen(camera, () => {
    if (!isDue) requestAnimationFrame(draw);
    isDue = true;
  });
  new ResizeObserver(() => {
    if (!camera.isMoved) camera.reset();
    draw(); // at once, or this frame would show the last one stretched
  }).observe(canvas);
}

start().catch((error) => {
  document.getElementById("help").textContent = `This browser cannot draw the puzzle: ${error.message}`;
  document.body.dataset.state = "failed";
});
