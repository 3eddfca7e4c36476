//! `fogboard interactor` and the one-file interactors, called as contest systems call them.

mod callers;
mod conventions;
mod hunted;
mod inputs;
