"""Scanned objects, and the noise of simulated depth."""

from contextlib import closing
from random import Random

import numpy as np
import pytest
import trimesh
from PIL import Image
from scipy.spatial import Delaunay

from saycan_planner.core.errors import InputError
from saycan_planner.core.scene import Scene, SceneObject, load_scene
from saycan_planner.sim.depth_noise import DepthNoise
from saycan_planner.sim.mujoco_world import MujocoWorld
from saycan_planner.sim.objects.bodies import body_of
from saycan_planner.sim.objects.colliders import fitted_parts
from saycan_planner.sim.scatter import scatter_objects
from saycan_planner.sim.trials import draw_trial


def save_block(path, size=(0.04, 0.1, 0.06), textured=True):
    mesh = trimesh.creation.box(size).apply_translation((0.3, -0.2, 0.5))
    if textured:
        picture = Image.new("RGB", (4, 4), "magenta")
        mesh.visual = trimesh.visual.TextureVisuals(np.zeros((8, 2)), image=picture)
    mesh.export(path)
    return str(path)


def test_a_mesh_is_centred_and_has_a_mass_by_its_volume(tmp_path):
    body = body_of(SceneObject(name="block", at="desk", mesh=save_block(tmp_path / "b.obj")))
    assert body.size == pytest.approx((0.1, 0.04, 0.06))
    assert (body.mass, body.rest_height) == pytest.approx((0.12, 0.03))


@pytest.mark.parametrize(
    ("saved", "mass", "message"),
    [
        ({"size": (40, 100, 60)}, None, "scaled to metres"),
        ({"textured": False}, None, "has no texture"),
        ({"size": (0.01, 0.01, 0.01)}, 3, "in grams"),
        (None, None, "no such mesh file"),
    ],
)
def test_a_bad_mesh_is_refused_with_its_objects_name(tmp_path, saved, mass, message):
    if saved:
        save_block(tmp_path / "b.obj", **saved)
    with pytest.raises(InputError, match=f"the object 'block': .*{message}"):
        body_of(SceneObject(name="block", at="desk", mesh=str(tmp_path / "b.obj"), mass=mass))


@pytest.mark.simulator
def test_a_scenes_mesh_stands_on_its_surface_and_shows_its_texture(tmp_path):
    save_block(tmp_path / "b.obj")
    (tmp_path / "s.yaml").write_text("places: [desk]\nobjects: [{name: b, at: desk, mesh: b.obj}]")
    with closing(MujocoWorld(load_scene(tmp_path / "s.yaml"))) as world:
        world.step(1.0)
        red, green, blue = world.render_still().rgb.astype(int).T
        assert world.true_pose("b").position[2] == pytest.approx(0.73, abs=0.003)
    assert (np.minimum(red, blue) > green + 80).sum() > 1000


def test_depth_errors_grow_with_the_square_of_the_distance_and_edges_have_holes():
    exact = np.full((240, 320), 0.8, np.float32)
    exact[:, 160:] = 1.6
    measured = DepthNoise(0, "head").measure(exact, 300.0)
    near, far = (half[half > 0].std() for half in np.hsplit(measured, 2))
    assert (near, far) == pytest.approx((0.0015, 0.006), rel=0.3)
    assert (measured[:, 159] == 0).all() and 0 < (measured[:, :150] == 0).mean() < 0.01
    assert (DepthNoise(0, "head").measure(exact, 300.0) == measured).all()


def test_a_thin_bowl_stays_hollow_however_coarse_its_parts():
    arc = np.linspace(0, np.pi / 2, 20)
    quarter = np.column_stack([np.sin(arc), 1 - np.cos(arc)])
    outside, inside = 0.08 * quarter, 0.077 * quarter[::-1] + (0, 0.003)
    bowl = trimesh.creation.revolve(np.vstack([outside, inside]), sections=64)
    halves = [bowl.vertices[side * bowl.vertices[:, 0] >= 0] for side in (1, -1)]
    hulls = [Delaunay(part) for part in fitted_parts(halves, bowl.triangles)]
    in_the_hollow = 0.8 * (bowl.vertices - (0, 0, 0.08)) + (0, 0, 0.079)
    assert all((hull.find_simplex(in_the_hollow) < 0).all() for hull in hulls)


def test_a_trial_has_only_as_many_neighbours_as_fit(tmp_path):
    mesh = save_block(tmp_path / "a.obj", (0.2, 0.16, 0.03))
    objects = [{"name": f"slab {n}", "at": "bin", "mesh": mesh} for n in range(4)]
    room = Scene(places=[{"name": "bin", "furniture": "bin"}], objects=objects)
    for seed in range(5):
        trial = draw_trial(room, "slab 0", "present", Random(seed))
        assert trial.scene.objects[-1].name == "slab 0"
        assert len(scatter_objects(trial.scene, trial.seed)) == len(trial.scene.objects) < 4
