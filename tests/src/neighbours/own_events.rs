//! Events for the nodes that they are about.

use crate::support::*;
use fyrox::{
    core::{pool::Handle, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    plugin::error::GameResult,
    scene::node::Node,
    script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
};
use surefoot::{CharacterSounds, Checkpoint, EventKind, Goal, Hazard, OwnEvent, Respawner};

/// Every script of a node gets what any of them subscribes to, so this also counts its neighbours'.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0d5b7c1a-3e62-4f89-a4d7-6b2e9c8f1a02")]
struct Ear {
    messages: u32,
    #[visit(skip)]
    #[reflect(hidden)]
    own: Vec<OwnEvent>,
}

impl ScriptTrait for Ear {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.message_dispatcher.subscribe_to::<OwnEvent>(ctx.handle);
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        _: &mut ScriptMessageContext,
    ) -> GameResult {
        self.messages += 1;
        self.own.extend(message.downcast_ref::<OwnEvent>());
        Ok(())
    }
}

fn heard(play: &mut Play, node: Handle<Node>) -> Vec<EventKind> {
    let player = play.player;
    let own = &play.script::<Ear>(node).own;
    assert!(own.iter().all(|event| event.character == player));
    own.iter().map(|event| event.kind).collect()
}

#[test]
fn a_sensor_its_body_and_a_character_each_hear_only_of_themselves() {
    for space in SPACES {
        let mut site = Site::with_floor(space);
        let [coin, next, far] = [2.0, 4.0, 50.0].map(|x| site.sensor("Coin", [x, 1.0], [0.5, 8.0]));
        let (collider, player) = (site.collider_of(coin), site.player("Player", [0.0, 0.0]));
        site.enemy("Enemy", [-9.0, 1.0]);
        for node in [coin, collider, next, far, player] {
            site.attach(node, Ear::default());
        }
        let mut play = site.start();
        play.run(right(), 1.5);
        play.run(jump(), 0.1);
        let all = play.events();
        assert_eq!(heard(&mut play, player), all);
        let (entered, left) = (
            EventKind::TriggerEntered { collider },
            EventKind::TriggerLeft { collider },
        );
        let of_coin = [entered, EventKind::TriggerStayed { collider }, left];
        let expected: Vec<_> = all
            .into_iter()
            .filter(|kind| of_coin.contains(kind))
            .collect();
        assert_eq!((expected[0], expected[expected.len() - 1]), (entered, left));
        assert_eq!(heard(&mut play, coin), expected);
        assert_eq!(heard(&mut play, collider), expected);
        assert_eq!(heard(&mut play, far), []);
    }
}

#[test]
fn the_level_s_scripts_are_not_called_for_what_happens_elsewhere() {
    let messages = [false, true].map(|is_busy| {
        let mut site = Site::with_floor(Space::Flat);
        let far = site.sensor("Far", [-50.0, 1.0], [1.0, 2.0]);
        site.attach(far, Checkpoint::default());
        site.attach(far, Hazard::default());
        site.attach(far, Goal::default());
        let idler = site.enemy("Idler", [-20.0, 0.0]);
        site.attach(idler, Respawner::default());
        site.attach(idler, CharacterSounds::default());
        let goal = site.sensor("Goal", [3.0, 1.0], [1.0, 20.0]);
        site.attach(goal, Goal::default());
        let ears = [far, idler].map(|node| site.attach(node, Ear::default()));
        let mut play = site.start_at([0.0, 0.0]).settled();
        play.run(
            if is_busy {
                right().with_jump(true)
            } else {
                idle()
            },
            1.5,
        );
        assert_eq!(play.level_events().len(), usize::from(is_busy));
        ears.map(|node| play.script::<Ear>(node).messages)
    });
    assert_eq!(messages[0], messages[1]);
    assert_eq!(messages[1][0], 0);
}
