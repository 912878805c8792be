/// How the player moves, which decides the hints and what counts as a score.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Style {
    ThirdPerson,
    SideOn,
    Runner,
}
