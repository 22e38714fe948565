"""The 3D workshop.

`workshop` and `keys` hold what each action does, without VTK. A kind's scenery becomes `bodies`, which `stage`
shows in pyvista, for `window` and `pictures`, and which `page` embeds in a web page.
"""
