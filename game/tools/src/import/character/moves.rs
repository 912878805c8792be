//! Which moves a character is given, beside those of the plain player.

use crate::import::{error::ImportError, guesses::Guesses, recipe::Recipe};
use fyrox::scene::graph::Graph;
use surefoot::{
    internal::{built_in_moves, MoveScript},
    PieceKind,
};

const KEY: &str = "moves";

/// What a person can do. A dash or a second jump is a game's own choice.
const USUAL: [&str; 5] = ["Sprinter", "Croucher", "Swimmer", "LedgeGrabber", "Vaulter"];

pub(super) fn choose_moves(
    earlier: &Recipe,
    guesses: &mut Guesses,
) -> Result<Vec<String>, ImportError> {
    let was_plain = !earlier.written.is_empty() && !earlier.written.contains_key(KEY);
    let guess = match was_plain && !guesses.is_mentioned(KEY) {
        true => (Vec::new(), "as it was made; `auto` adds the usual ones"),
        false => (
            USUAL.map(String::from).into(),
            "beside climbing; `all` adds every move",
        ),
    };
    guesses.several(KEY, further_moves(), guess)
}

/// The names of the moves that the plain player does not have.
fn further_moves() -> Vec<String> {
    let mut plain = Graph::new();
    let player = PieceKind::Player.build(&mut plain);
    let own: Vec<_> = plain[player]
        .scripts()
        .flat_map(MoveScript::of)
        .map(|it| it.name)
        .collect();
    let names = built_in_moves().iter().map(|script| script.name);
    names
        .filter(|name| !own.contains(name))
        .map(String::from)
        .collect()
}
