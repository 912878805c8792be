//! Changes in the editor reach a running game, and the path that was played comes back.

use crate::{
    moves::{game, glider::Glider},
    playground::{ahead, assert_near, Playground},
    support::Messages,
};
use fyrox::{
    core::{algebra::Vector3, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, Scene},
};
use std::path::PathBuf;
use surefoot::{
    internal::{follow_editor, GameSide, Trail, Tuner},
    trial::{save_scene, Loader, Row, Simulation},
    Intent, MovementState, PieceKind, PlayerMovement, Sprinter,
};
use tempfile::TempDir;

/// An editor's scene, and a game that it has started.
struct Session {
    folder: TempDir,
    edited: Scene,
    tuner: Tuner,
    link: GameSide,
    game: Simulation,
}

fn named(graph: &Graph, name: &str) -> Handle<Node> {
    graph.find_by_name_from_root(name).unwrap().0
}

impl Session {
    /// The hero on a floor 100 m wide, with a coin 2 m ahead.
    fn new() -> Self {
        let mut playground = Playground::with_floor();
        playground.add(PieceKind::Collectible, [0.0, 1.0, 2.0], [1.0; 3]);
        playground.add_prefab("player");
        Self::of(playground)
    }

    fn of(
        Playground {
            mut simulation,
            mut scene,
        }: Playground,
    ) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("level.rgs");
        save_scene(&mut scene, &path).unwrap();
        simulation.open(&path).unwrap();
        Self {
            tuner: Tuner::start(folder.path(), &path, &scene.graph, scene.graph.get_root())
                .unwrap(),
            link: GameSide::open(folder.path()).unwrap(),
            edited: scene,
            game: simulation,
            folder,
        }
    }

    fn path(&self) -> PathBuf {
        self.folder.path().join("level.rgs")
    }

    fn node(&mut self, name: &str) -> &mut Node {
        let node = named(&self.edited.graph, name);
        &mut self.edited.graph[node]
    }

    fn movement(&mut self) -> &mut PlayerMovement {
        self.node("Player").try_get_script_mut().unwrap()
    }

    fn tune(&mut self) {
        self.tuner.look(&self.edited.graph, &[]).unwrap();
    }

    fn save(&mut self) {
        let path = self.path();
        save_scene(&mut self.edited, path).unwrap();
    }

    fn play(&mut self, intent: Intent, seconds: f64) -> Vec<Row> {
        let tick = |_| {
            follow_editor(&mut self.link, &mut self.game);
            self.game.step(intent);
            self.game.row().unwrap()
        };
        (0..(seconds * 60.0) as usize).map(tick).collect()
    }

    /// Runs a little and stops, makes an edit, and holds that the player does not stir as it arrives.
    fn edit(&mut self, edit: impl FnOnce(&mut Self)) {
        self.play(ahead(1.0), 0.8);
        let before = self.play(ahead(0.0), 0.7).pop().unwrap();
        edit(self);
        for row in self.play(ahead(0.0), 0.25) {
            assert!(
                (0..3).all(|axis| (row.feet[axis] - before.feet[axis]).abs() < 1e-4),
                "{row:?}"
            );
            assert_eq!(row.state, MovementState::Grounded);
        }
    }

    fn jump_height(&mut self) -> f64 {
        let rows = self.play(ahead(0.0).with_jump(true), 2.5);
        self.play(ahead(0.0), 0.1);
        rows.iter().map(|row| row.feet[1]).fold(0.0, f64::max)
    }
}

#[test]
fn a_field_reaches_the_game_unsaved_and_outlasts_a_new_start_of_the_level() {
    let mut session = Session::new();
    for height in [3.5, 2.0, 1.0] {
        session.edit(|session| {
            *session.movement().jump_height = height;
            session.tune();
        });
        assert_near(session.jump_height(), height.into(), 0.02);
    }
    let path = session.path();
    session.game.open(path).unwrap();
    session.play(ahead(0.0), 0.1);
    assert_near(session.jump_height(), 1.0, 0.02);
}

#[test]
fn a_field_of_a_game_s_own_move_reaches_it_too() {
    let mut playground = Playground::with_floor();
    playground.simulation = game();
    let player = playground.add(PieceKind::Player, [0.0, 25.0, 0.0], [1.0; 3]);
    playground.scene.graph[player].add_script(Glider::default());
    let mut session = Session::of(playground);
    for speed in [1.0, 3.0] {
        session
            .node("Player")
            .try_get_script_mut::<Glider>()
            .unwrap()
            .sink_speed = speed;
        session.tune();
        let last = session
            .play(ahead(0.0).with_button("glide", true), 0.5)
            .pop()
            .unwrap();
        assert_near(last.velocity[1], -speed, 0.01);
    }
}

#[test]
fn saved_pieces_are_added_moved_and_removed_and_the_rest_plays_on() {
    let mut session = Session::new();
    let (camera, floor) = ["Camera", "Block"]
        .map(|name| named(&session.game.scene().graph, name))
        .into();
    let mut wall = Handle::NONE;
    session.edit(|session| {
        wall = PieceKind::Block.build(&mut session.edited.graph);
        session.edited.graph[wall]
            .local_transform_mut()
            .set_position(Vector3::z() * 10.0)
            .set_scale(Vector3::new(6.0, 6.0, 2.0));
        session.save();
    });
    let coins = |session: &Session| {
        let nodes = session.game.scene().graph.linear_iter();
        nodes
            .filter(|node| node.name() == "Collectible" && node.is_enabled())
            .count()
    };
    assert_eq!(coins(&session), 0);
    assert!([camera, floor]
        .iter()
        .all(|node| session.game.scene().graph.is_valid_handle(*node)));
    let reach = |session: &mut Session| session.play(ahead(1.0), 2.5).pop().unwrap().feet[2];
    assert_near(reach(&mut session), 8.65, 0.1);

    session.edit(|session| {
        session.edited.graph[wall]
            .local_transform_mut()
            .set_position(Vector3::z() * 15.0);
        session
            .node("Block")
            .local_transform_mut()
            .set_scale(Vector3::new(90.0, 1.0, 90.0));
        session.save();
    });
    assert_near(reach(&mut session), 13.65, 0.1);
    session.edit(|session| {
        session.edited.graph.remove_node(wall);
        session.save();
    });
    assert!(reach(&mut session) > 25.0);
}

#[test]
fn a_saved_player_keeps_its_place_and_gains_and_loses_scripts() {
    let mut playground = Playground::with_floor();
    playground.add(PieceKind::Player, [0.0; 3], [1.0; 3]);
    let mut session = Session::of(playground);
    let speed = |session: &mut Session| {
        let rows = session.play(ahead(1.0).with_button("sprint", true), 0.6);
        rows.last().unwrap().velocity[2]
    };
    session.edit(|session| {
        *session.movement().run_speed = 2.0;
        session.node("Player").add_script(Sprinter::default());
        session
            .node("Player")
            .local_transform_mut()
            .set_position(Vector3::x() * 9.0);
        session.save();
    });
    assert_near(speed(&mut session), 3.2, 0.01);
    session.edit(|session| {
        let last = session.node("Player").script_count() - 1;
        session.node("Player").remove_script(last);
        session.save();
    });
    assert_near(speed(&mut session), 2.0, 0.01);
}

#[test]
fn a_reference_to_a_node_follows_it_when_that_is_made_anew() {
    let mut session = Session::new();
    session.edit(|session| {
        session.node("Animator").set_tag("edited".into());
        *session.movement().animator = named(&session.edited.graph, "Animator");
        session.save();
    });
    let rows = session.play(ahead(0.0).with_jump(true), 0.3);
    assert_eq!(rows.last().unwrap().animation.as_deref(), Some("jump"));
    let graph = &session.game.scene().graph;
    let movement: &PlayerMovement = graph[session.game.player()].try_get_script().unwrap();
    assert_eq!(graph[*movement.animator].tag(), "edited");
    assert_eq!(surefoot_tools::check::lint(session.game.scene()), []);
}

#[test]
fn a_save_with_no_edit_changes_no_node_of_any_level() {
    for level in ["springs", "platformer", "runner"] {
        let mut playground = Playground::empty();
        playground.scene = Loader::of(playground.simulation.engine())
            .load(format!("data/scenes/{level}.rgs"))
            .unwrap();
        let mut session = Session::of(playground);
        session.play(Intent::default(), 0.1);
        let nodes = |session: &Session| -> Vec<_> {
            session
                .game
                .scene()
                .graph
                .pair_iter()
                .map(|(node, _)| node)
                .collect()
        };
        let before = nodes(&session);
        session.save();
        session.play(Intent::default(), 0.25);
        let after = nodes(&session);
        assert!(before.iter().all(|node| after.contains(node)), "{level}");
    }
}

#[test]
fn a_damaged_save_is_logged_and_the_next_good_one_arrives() {
    let (mut session, log) = (Session::new(), Messages::listen());
    session.edit(|session| std::fs::write(session.path(), "FTAX:0; cut sh").unwrap());
    assert_eq!(log.about(&session.path().display().to_string()).len(), 1);
    session.edit(|session| {
        *session.movement().jump_height = 3.0;
        session.edited.graph.physics.gravity.y = -20.0;
        session.save();
    });
    assert_eq!(session.game.scene().graph.physics.gravity.y, -20.0);
    assert_near(session.jump_height(), 3.0, 0.02);
}

#[test]
fn the_trail_has_the_path_and_each_death_and_no_line_back_to_the_start() {
    let mut playground = Playground::empty();
    playground.add(PieceKind::Block, [0.0, -0.5, 0.0], [4.0, 1.0, 20.0]);
    playground.add(PieceKind::Hazard, [0.0, 0.5, 4.0], [4.0, 1.0, 1.0]);
    playground.add(PieceKind::Player, [0.0, 0.0, 1.0], [1.0; 3]);
    let mut session = Session::of(playground);
    session.play(ahead(1.0), 2.4);
    let Trail { stretches, deaths } = Trail::read(session.folder.path());
    assert_eq!((stretches.len(), deaths.len()), (3, 2));
    for (stretch, death) in stretches.iter().zip(deaths) {
        assert_near(stretch[0].z.into(), 1.0, 0.1);
        assert_near(death.z.into(), 3.2, 0.15);
        assert!(stretch.is_sorted_by(|a, b| (0.0..0.4).contains(&(b.z - a.z))));
    }
}

#[test]
fn the_link_ends_with_its_folder() {
    let Session {
        folder, mut link, ..
    } = Session::new();
    assert!((0..30).all(|_| link.is_open()));
    folder.close().unwrap();
    assert!((0..30).any(|_| !link.is_open()));
}
