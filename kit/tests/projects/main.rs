//! `./dev new` and `./dev add`, as a user runs them.

mod adding;
#[cfg(unix)]
mod building;
mod making;
mod support;
