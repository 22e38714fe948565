"""The 3D workshop.

`workshop` and `keys` hold what each action does, without VTK. A kind's scenery becomes `bodies`.
`stage` shows those in pyvista, for `window` and `pictures`; `page` embeds them in a web page.
"""
