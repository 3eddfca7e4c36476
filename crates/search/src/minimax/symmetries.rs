//! The symmetries that a puzzle declares, so that a belief and its images are searched once.

use std::hash::BuildHasher;

use fogboard_belief::puzzle::Puzzle;
use foldhash::quality::FixedState;

use super::table::{Class, States, Table};
use super::watch::Watch;
use crate::Unsolved;

/// Further images are ignored, since each one costs time at every belief.
const MOST: usize = 48;

pub(super) struct Symmetries {
    /// For each symmetry, the image of each state. The identity is first.
    images: Vec<Vec<u32>>,
    /// A hash of each state's number.
    hashes: Vec<u64>,
}

impl Symmetries {
    /// Keeps the images that map the table onto itself, so that a false one changes no value.
    pub fn new<P: Puzzle>(
        puzzle: &P,
        setup: &P::Setup,
        states: &States<P>,
        table: &Table,
        watch: &mut Watch,
    ) -> Result<Self, Unsolved> {
        let mut declared = vec![Vec::new(); MOST];
        for state in states {
            watch.poll()?;
            for (map, image) in declared.iter_mut().zip(puzzle.images(setup, state)) {
                map.extend(states.get_index_of(&image).map(|index| index as u32));
            }
        }
        let identity: Vec<u32> = (0..table.states as u32).collect();
        let hashes = identity.iter().map(|&state| hash(state.into())).collect();
        let mut symmetries = Self { images: vec![identity], hashes };
        let mut original = None;
        for map in declared {
            let mut sorted = map.clone();
            sorted.sort_unstable();
            if sorted != symmetries.images[0] || symmetries.images.contains(&map) {
                continue;
            }
            if original.is_none() {
                original = Some(symmetries.actions(table, &symmetries.images[0], watch)?);
            }
            if original == Some(symmetries.actions(table, &map, watch)?) {
                symmetries.images.push(map);
            }
        }
        watch.take(table.states * (4 * symmetries.images.len() + 8))?;
        Ok(symmetries)
    }

    /// The set of the actions once the states are renamed. Each is a hash of all its steps, which
    /// does not depend on the names of the replies.
    fn actions(&self, table: &Table, map: &[u32], watch: &mut Watch) -> Result<Vec<u64>, Unsolved> {
        let renamed: Vec<u64> = map.iter().map(|&image| self.hashes[image as usize]).collect();
        let (mut actions, mut sums) = (Vec::new(), vec![0_u64; table.classes]);
        for action in 0..table.actions {
            watch.poll()?;
            for (state, from) in (0..).zip(&renamed) {
                table.steps(state, action, |class, next| {
                    let step = hash(from ^ renamed[next as usize].rotate_left(1));
                    sums[class.index()] = sums[class.index()].wrapping_add(step);
                });
            }
            let classes = sums.iter_mut().map(std::mem::take).zip((0..).map(Class));
            let classes = classes.filter(|&(sum, _)| sum != 0).map(|(sum, class)| {
                hash(hash(sum) ^ (2 * table.cost(action, class) as u64 + u64::from(class.ends())))
            });
            actions.push(classes.fold(0, u64::wrapping_add));
        }
        actions.sort_unstable();
        actions.dedup();
        Ok(actions)
    }

    /// The image with the least hash, which all images of a belief share. In ascending order.
    pub fn representative(&self, belief: &[u32]) -> Box<[u32]> {
        let weight = |map: &&Vec<u32>| {
            let hashes = belief.iter().map(|&state| self.hashes[map[state as usize] as usize]);
            hashes.fold(0, u64::wrapping_add)
        };
        let map = self.images.iter().min_by_key(weight).expect("there is the identity");
        let mut image: Box<[u32]> = belief.iter().map(|&state| map[state as usize]).collect();
        image.sort_unstable();
        image
    }
}

fn hash(number: u64) -> u64 {
    FixedState::with_seed(1).hash_one(number)
}
