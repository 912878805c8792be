//! `./dev new` and `./dev add`, as a user runs them.

mod adding;
mod building;
mod making;
mod support;
