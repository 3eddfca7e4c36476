//! Every adversary is fair, and the adaptive ones are as hard as can be.

use fogboard_geometry::Square;
use fogboard_interactor::chinese::Strictness;
use fogboard_interactor::{Interactor, Run, assiut, chinese};
use fogboard_movement::assiut::{BOARD, RULES};
use fogboard_movement::chinese::Piece;
use fogboard_protocol::assiut::{Cell, Reply};
use fogboard_protocol::chinese::{Candidates, Message};
use fogboard_strategy::assiut::{Greedy, Strategy};
use fogboard_strategy::chinese::{best_query, minimum_queries};
use quickcheck::{Gen, QuickCheck, Testable};

fn check(property: impl Testable) {
    let check = QuickCheck::new().rng(Gen::from_size_and_seed(40, 8));
    check.tests(60).min_tests_passed(60).quickcheck(property);
}

/// Plays one game to its end, and checks that its transcript replays to the same record.
fn chase(
    adversary: &mut dyn assiut::Adversary,
    placement: Square,
    choose: impl Fn(&fogboard_belief::assiut::Belief<'static>) -> Square,
) -> assiut::Game {
    let mut judge = Interactor::assiut(assiut::Referee::new(1).unwrap(), adversary);
    let mut to = placement;
    loop {
        let _ = judge.hear(&Cell(to).to_string());
        let Run::Assiut(referee) = judge.run() else { unreachable!() };
        if referee.owed().is_none() {
            assert_eq!(
                Run::replay(judge.transcript(), Strictness::Strict).as_ref(),
                Ok(judge.run())
            );
            return referee.games()[0].clone();
        }
        to = choose(&referee.games()[0].belief());
    }
}

#[test]
fn a_real_king_stands_behind_every_assiut_game() {
    fn property(seed: u64, placement: u8, start: u8) {
        let [placement, start] =
            [placement, start].map(|i| BOARD.square_at(i as usize % 64).unwrap());
        let adversaries: [&mut dyn assiut::Adversary; 3] = [
            &mut assiut::Fixed::new(start, seed).unwrap(),
            &mut assiut::Random::new(seed),
            &mut assiut::Adaptive::new(seed),
        ];
        for adversary in adversaries {
            let game = chase(adversary, placement, |belief| Greedy.choose(belief));
            let path = game.witness();
            for (i, turn) in game.turns().iter().enumerate() {
                let (queen, king) = (turn.belief.queen(), path[i]);
                if let Some(Reply::Step(direction)) = turn.reply {
                    assert_eq!(BOARD.step(king, direction), Some(path[i + 1]));
                    assert!(king != queen && !RULES.lines(queen).contains(path[i + 1]));
                } else {
                    assert!(RULES.trapped(queen).contains(king) || (i == 0 && king == queen));
                }
            }
        }
    }
    check(property as fn(_, _, _));
}

#[test]
fn a_queen_placed_on_the_fixed_king_wins_at_once() {
    let centre = BOARD.square(3, 3).unwrap();
    let game = chase(&mut assiut::Fixed::new(centre, 0).unwrap(), centre, |_| unreachable!());
    assert_eq!((game.moves(), game.witness()), (0, vec![centre]));
}

#[test]
fn the_adaptive_king_holds_best_play_to_8_moves_from_the_centre_and_9_elsewhere() {
    for placement in BOARD.squares() {
        let mut king = assiut::Adaptive::new(placement.index() as u64);
        let central =
            [BOARD.row(placement), BOARD.column(placement)].iter().all(|i| (3..5).contains(i));
        assert_eq!(
            chase(&mut king, placement, assiut::best_move).moves(),
            if central { 8 } else { 9 }
        );
    }
}

#[test]
fn the_adaptive_piece_holds_best_play_to_the_minimum() {
    fn property(seed: u64, picks: Vec<u8>) {
        let all = Candidates::full();
        let cells =
            all.cells().iter().filter(|c| c.index() == 0 || picks.contains(&(c.index() as u8)));
        let candidates = Candidates::new(cells.copied()).unwrap();
        let (minimum, cell) = (minimum_queries(&candidates.belief()), candidates.cells()[0]);
        let piece = Piece::ALL[seed as usize % 6];
        let adversaries: [&mut dyn chinese::Adversary; 3] = [
            &mut chinese::Fixed::new(&candidates, piece, cell).unwrap(),
            &mut chinese::Random::new(seed),
            &mut chinese::Adaptive::new(seed),
        ];
        for (index, adversary) in adversaries.into_iter().enumerate() {
            let referee = chinese::Referee::new(candidates.clone(), Strictness::Strict);
            let mut judge = Interactor::chinese(referee, adversary);
            let mut message = Message::Announce(minimum);
            for left in (0..=minimum).rev() {
                judge.hear(&message.to_string()).unwrap();
                let Run::Chinese(referee) = judge.run() else { unreachable!() };
                let belief = referee.belief();
                assert!(index != 2 || minimum_queries(&belief) == left);
                message = match belief.piece().filter(|_| left == 0) {
                    Some(piece) => Message::Answer(piece),
                    None => Message::Query(best_query(&belief)),
                };
            }
            assert!(index != 0 || message == Message::Answer(piece));
            assert_eq!(judge.hear(&message.to_string()), Ok(None));
            assert!(judge.run().is_won());
        }
    }
    check(property as fn(_, _));
}
