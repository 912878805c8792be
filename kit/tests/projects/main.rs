//! `./dev new` and `./dev add`, as a user runs them.

mod adding;
mod making;
mod support;
