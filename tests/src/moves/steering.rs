//! What gameplay code does to a character and its moves.

use super::{holding, with};
use crate::support::*;
use fyrox::{
    core::{
        algebra::{Vector2, Vector3},
        reflect::prelude::*,
        type_traits::prelude::*,
        visitor::prelude::*,
    },
    plugin::error::GameResult,
    script::{ScriptContext, ScriptTrait},
};
use surefoot::{Character, Climbable, Croucher, Dasher, EventKind, MovementState, WallClimber};

#[test]
fn a_velocity_replaces_a_fall() {
    for space in SPACES {
        let mut play = Site::empty(space).start_at([0.0, 0.0]).settled();
        play.character().set_velocity(Vector3::new(4.0, 10.0, 0.0));
        play.character().set_velocity(Vector3::repeat(f32::NAN));
        play.step(idle());
        assert_near(play.character().velocity().x, 4.0, 1e-3);
        assert_near(
            play.character().velocity().y,
            10.0 - space.gravity() / 60.0,
            1e-3,
        );
    }
}

#[test]
fn a_dash_is_ended_by_a_cancel_an_impulse_a_teleport_or_death() {
    let ends: [fn(&mut Character); 4] = [
        |character| character.cancel_move("dashing"),
        |character| character.add_impulse(Vector3::y()),
        |character| character.teleport(Vector3::zeros()),
        Character::kill,
    ];
    for end in ends {
        let mut play = with(
            Site::with_floor(Space::Solid),
            [0.0, 0.0],
            Dasher::default(),
        )
        .settled();
        play.run(holding(right(), "dash"), 0.05);
        end(play.character());
        play.step(holding(idle(), "dash"));
        assert_ne!(play.state(), MovementState::Dashing);
        play.run(holding(idle(), "dash"), 1.0);
        assert!(play.feet().x < 1.3, "at {:?}", play.feet());
        assert_eq!(play.count(EventKind::MoveEnded { name: "dashing" }), 1);
    }
}

#[test]
fn a_forbidden_climber_lets_go_until_it_is_allowed_again() {
    let mut site = Site::with_floor(Space::Solid);
    let wall = site.block("Wall", [1.0, 10.0], [1.0, 20.0]);
    site.attach(wall, Climbable::default());
    let mut play = with(site, [0.0, 0.0], WallClimber::default());
    let up = surefoot::Intent::moving(0.0, 1.0).with_camera_yaw(-90.0);
    play.run(up, 1.0);
    assert!(play.character().is_move_on("climbing"));
    play.character().set_move_forbidden("climbing", true);
    play.run(up, 1.0);
    play.assert_stands_at(0.0);
    play.character().teleport(Vector3::zeros());
    let mut play = play.reloaded();
    play.run(up, 1.0);
    play.assert_stands_at(0.0);
    play.character().set_move_forbidden("climbing", false);
    play.run(up, 0.1);
    assert_eq!(play.state(), MovementState::Climbing);
}

#[test]
fn a_crouch_that_is_forbidden_in_a_tunnel_stands_up_only_outside() {
    for space in SPACES {
        let mut site = Site::with_floor(space);
        site.block("Roof", [4.0, 2.2], [6.0, 2.0]);
        let mut play = with(site, [0.0, 0.0], Croucher::default());
        play.run(holding(right(), "crouch"), 1.0);
        play.character().set_move_forbidden("crouching", true);
        play.run(holding(right(), "crouch"), 0.2);
        assert_eq!(play.character().size().y, 1.0);
        play.run(holding(right(), "crouch"), 1.5);
        assert_near(play.character().size().y, space.height(), 1e-5);
    }
}

/// Grows its character to 3 m as soon as there is room.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "9a41d7c3-52e8-4b06-8f1d-7c30b6e5a908")]
#[visit(optional)]
struct Growth {
    grown_at: f32,
}

impl ScriptTrait for Growth {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let size = Vector2::new(1.0, 3.0);
        let character = Character::of(&ctx.scene.graph[ctx.handle]).unwrap();
        if self.grown_at == 0.0 && character.would_fit(ctx, character.feet(), size) {
            self.grown_at = character.feet().x;
            Character::of_mut(&mut ctx.scene.graph[ctx.handle])
                .unwrap()
                .resize(size);
        }
        Ok(())
    }
}

#[test]
fn a_character_is_resized_where_it_would_fit() {
    for space in SPACES {
        let mut site = Site::with_floor(space);
        site.block("Roof", [0.0, 2.5], [4.0, 1.0]);
        let mut play = with(site, [0.0, 0.0], Growth::default());
        for feet in play.watch(right(), 1.0, |play| play.feet()) {
            assert_rests_at(feet.y, 0.0);
        }
        assert_near(play.script::<Growth>(play.player).grown_at, 2.55, 0.06);
        assert_eq!(play.character().size(), Vector2::new(1.0, 3.0));
    }
}
