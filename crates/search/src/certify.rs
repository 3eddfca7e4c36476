//! Turns a finished search into a certificate: only the facts that the two bounds rest on, each
//! written after those that it needs, and reused wherever it fits.

use std::collections::HashMap;
use std::io::{self, Write};

use arrayvec::ArrayVec;
use fogboard_certificate::{FactId, Writer};
use fogboard_geometry::{Direction, Square, SquareSet};

use crate::engine::{Engine, Facts, PerMove, Verdict};

pub(crate) fn certify<'a, const WORDS: usize>(
    engine: &'a Engine<WORDS>,
    moves: usize,
    placement: Square,
    output: &'a mut dyn Write,
) -> io::Result<()> {
    let (board, all) = (engine.rules.board(), engine.rules.grid().all());
    let mut proof = Proof {
        engine,
        writer: Writer::new(output, board, moves)?,
        written: Facts::new(board),
        traps: HashMap::new(),
        escapes: HashMap::new(),
    };
    let (upper, _) = proof.trap(placement, all.without(placement), moves)?;
    let placements = all.iter().filter(|_| moves > 0);
    let lower = placements.map(|queen| proof.escape(queen, all.without(queen), moves - 1));
    let lower = lower.collect::<io::Result<Vec<_>>>()?;
    proof.writer.finish(upper, &lower)
}

/// Written facts by representative queen, moves left and kings.
type Ids<const WORDS: usize> = HashMap<(Square, usize, SquareSet<WORDS>), FactId>;

struct Proof<'a, const WORDS: usize> {
    engine: &'a Engine<WORDS>,
    writer: Writer<&'a mut dyn Write>,
    written: Facts<WORDS>,
    traps: Ids<WORDS>,
    escapes: Ids<WORDS>,
}

impl<const WORDS: usize> Proof<'_, WORDS> {
    /// The fact by which the queen, who has just arrived, beats `kings`; and all that it beats.
    fn trap(
        &mut self,
        queen: Square,
        kings: SquareSet<WORDS>,
        left: usize,
    ) -> io::Result<(FactId, SquareSet<WORDS>)> {
        let frames = &self.engine.frames;
        let frame = frames.frame(queen);
        let kings = frames.map(frame.symmetry, kings);
        let won = match self.written.win(frame.queen, kings, left) {
            Some(won) => won,
            None => self.write_trap(frame.queen, kings, left)?,
        };
        Ok((self.traps[&(frame.queen, left, won)], frames.map(frame.symmetry.inverse(), won)))
    }

    fn write_trap(
        &mut self,
        queen: Square,
        kings: SquareSet<WORDS>,
        left: usize,
    ) -> io::Result<SquareSet<WORDS>> {
        let engine = self.engine;
        let mut won = engine.rules.grid().all();
        let mut ids = ArrayVec::<_, 8>::new();
        for (direction, mut beaten) in Direction::ALL.into_iter().zip(engine.steps(queen, kings)) {
            if !beaten.is_empty() {
                let (to, kings) = self.winning_move(queen, beaten, left);
                let (id, kings) = self.trap(to, kings, left - 1)?;
                ids.push(id);
                beaten = kings;
            }
            won -= engine.unbeaten(queen, direction, beaten);
        }
        let id = self.writer.trap(left, queen, won, &ids)?;
        self.traps.extend(engine.frames.twins(queen, won).map(|twin| ((queen, left, twin), id)));
        self.written.add_wins(queen, left, engine.frames.twins(queen, won));
        Ok(won)
    }

    fn winning_move(
        &self,
        queen: Square,
        kings: SquareSet<WORDS>,
        left: usize,
    ) -> (Square, SquareSet<WORDS>) {
        let (frames, moves) = (&self.engine.frames, self.engine.rules.queen_moves(queen));
        let written = self.written.winning_move(frames, &frames.images(kings), moves, left - 1);
        written.unwrap_or_else(|| match self.engine.queen_turn(queen, kings, left) {
            Ok(Verdict::Won { to, kings }) => (to, kings),
            other => unreachable!("a won position has a winning move, but got {other:?}"),
        })
    }

    /// The fact into which `kings` step when the queen has just arrived, to outlast `left` moves.
    fn escape(
        &mut self,
        queen: Square,
        kings: SquareSet<WORDS>,
        left: usize,
    ) -> io::Result<FactId> {
        let engine = self.engine;
        let frame = engine.frames.frame(queen);
        let queen = frame.queen;
        let steps = engine.steps(queen, engine.frames.map(frame.symmetry, kings));
        if let Some(core) = self.written.core(queen, &steps, left) {
            return Ok(self.escapes[&(queen, left, core)]);
        }
        let core = self
            .tabled_core(queen, &steps, left)
            .or_else(|| engine.facts.core(queen, &steps, left));
        let core = core.expect("the search refuted this move by the table or by a core");

        let mut ids = PerMove::new();
        for to in engine.rules.queen_moves(queen).iter().filter(|_| left > 0) {
            ids.push(self.escape(to, core, left - 1)?);
        }
        let id = self.writer.escape(left, queen, core, &ids)?;
        self.escapes.extend(engine.frames.twins(queen, core).map(|twin| ((queen, left, twin), id)));
        self.written.add_cores(queen, left, engine.frames.twins(queen, core));
        Ok(id)
    }

    /// A minimal part of one of `steps` against which the table refutes every move.
    fn tabled_core(
        &self,
        queen: Square,
        steps: &[SquareSet<WORDS>; 8],
        left: usize,
    ) -> Option<SquareSet<WORDS>> {
        let moves = self.engine.rules.queen_moves(queen);
        let lost = |kings: &SquareSet<WORDS>| {
            !kings.is_empty() && (left == 0 || self.engine.open(*kings, moves, left - 1).is_empty())
        };
        let kings = steps.iter().copied().find(lost)?;
        Some(
            kings
                .iter()
                .fold(kings, |core, king| Some(core.without(king)).filter(lost).unwrap_or(core)),
        )
    }
}
