"""Runs under Blender's Python, and imports nothing of ours.

For each folder named on standard input, it draws `scene.npz` there into `scene.png`.
"""

import sys
from pathlib import Path
from typing import Any

import bpy
import numpy as np

SAMPLES = 6
TABLE_REACH = 300


def picture_node(tree: Any, pixels: Any) -> Any:
    height, width, _ = pixels.shape
    image = bpy.data.images.new("picture", width, height)
    rgba = np.dstack([pixels[::-1] / 255, np.ones((height, width))])
    image.pixels.foreach_set(rgba.astype(np.float32).ravel())
    node = tree.nodes.new("ShaderNodeTexImage")
    node.image = image
    return node


def add_mesh(points: Any, sides: Any, places: Any, roughness: float) -> tuple[Any, Any, Any]:
    """Returns the mesh, its material's node tree, and its shader."""
    mesh = bpy.data.meshes.new("mesh")
    polygons = np.split(np.arange(len(points)), np.cumsum(sides)[:-1])
    mesh.from_pydata(points.tolist(), [], [polygon.tolist() for polygon in polygons])
    mesh.uv_layers.new().data.foreach_set("uv", places.ravel())
    material = bpy.data.materials.new("material")
    material.use_nodes = True
    mesh.materials.append(material)
    shader = material.node_tree.nodes["Principled BSDF"]
    shader.inputs["Roughness"].default_value = roughness
    add_object(mesh)
    return mesh, material.node_tree, shader


def add_object(data: Any) -> Any:
    thing = bpy.data.objects.new("thing", data)
    bpy.context.scene.collection.objects.link(thing)
    return thing


def add_blocks(scene: Any) -> None:
    _, _, roughness, depth = scene["look"]
    mesh, tree, shader = add_mesh(scene["points"], scene["sides"], scene["places"], roughness)
    colours = np.column_stack([scene["colours"], np.ones(len(scene["colours"]))])
    mesh.color_attributes.new("body", "FLOAT_COLOR", "POINT").data.foreach_set(
        "color_srgb", colours.ravel()
    )
    body, ink = tree.nodes.new("ShaderNodeVertexColor"), picture_node(tree, scene["atlas"])
    body.layer_name = "body"
    mix, bump = tree.nodes.new("ShaderNodeVectorMath"), tree.nodes.new("ShaderNodeBump")
    mix.operation = "MULTIPLY"
    bump.inputs["Distance"].default_value = depth
    for source, target in (
        (body, mix.inputs[0]),
        (ink, mix.inputs[1]),
        (mix, shader.inputs["Base Color"]),
        (ink, bump.inputs["Height"]),
        (bump, shader.inputs["Normal"]),
    ):
        tree.links.new(source.outputs[0], target)


def add_table(scene: Any) -> None:
    corners = np.array([[-1, -1, 0], [1, -1, 0], [1, 1, 0], [-1, 1, 0]]) * TABLE_REACH
    places = (corners[:, :2] - scene["table_frame"][:2]) / scene["table_frame"][2]
    _, tree, shader = add_mesh(corners, [4], places, 0.8)
    shader.inputs["Specular IOR Level"].default_value = 0.1
    tree.links.new(picture_node(tree, scene["table"]).outputs[0], shader.inputs["Base Color"])


def add_light(scene: Any) -> None:
    ambient, angle, _, _ = scene["look"]
    sun = bpy.data.lights.new("sun", "SUN")
    sun.energy, sun.angle = np.pi * (1 - ambient) / max(scene["light"][2], 0.75), angle
    x, y, z = scene["light"]
    add_object(sun).rotation_euler = (0, np.arccos(z), np.arctan2(y, x))
    world = bpy.context.scene.world
    world.node_tree.nodes["Background"].inputs["Color"].default_value = (*[ambient] * 3, 1)


def add_camera(scene: Any) -> None:
    focal, x, y, width, height = scene["lens"]
    camera = bpy.data.cameras.new("camera")
    camera.sensor_fit, camera.lens = "HORIZONTAL", focal * camera.sensor_width / width
    camera.shift_x, camera.shift_y = (width / 2 - x) / width, (y - height / 2) / width
    bpy.context.scene.camera = add_object(camera)
    bpy.context.scene.camera.matrix_world = np.vstack([scene["pose"], [0, 0, 0, 1]]).T.tolist()
    render = bpy.context.scene.render
    render.resolution_x, render.resolution_y = int(width), int(height)


def main() -> None:
    stage = bpy.context.scene
    stage.render.engine, stage.view_settings.view_transform = "CYCLES", "Standard"
    stage.cycles.samples, stage.cycles.max_bounces = SAMPLES, 3
    # What noise is left passes for a sensor's, and removing it would double the time.
    stage.cycles.use_denoising = False
    stage.cycles.caustics_reflective, stage.cycles.sample_clamp_indirect = False, 2
    for line in sys.stdin:
        folder = Path(line.rstrip("\n"))
        bpy.data.batch_remove(list(bpy.data.objects))
        bpy.data.orphans_purge(do_recursive=True)
        with np.load(folder / "scene.npz") as scene:
            for add in (add_blocks, add_table, add_light, add_camera):
                add(scene)
        stage.render.filepath = str(folder / "scene.png")
        bpy.ops.render.render(write_still=True)
        print("\nscene drawn", flush=True)


if __name__ == "__main__":
    main()
