//! Every message prints and parses as the statements write it.

use fogboard_geometry::Direction;
use fogboard_movement::chinese::Piece;
use fogboard_movement::{assiut as queen, chinese as pieces};
use fogboard_protocol::chinese::{Distance, Message};
use fogboard_protocol::{ParseError, assiut, chinese};

#[test]
fn assiut_cells_count_from_one_at_the_top() {
    for (row, column) in (-1..=10).flat_map(|row| (-1..=10).map(move |column| (row, column))) {
        let parsed = format!(" {row}\t{column}\r").parse::<assiut::Cell>();
        if (1..=8).contains(&row) && (1..=8).contains(&column) {
            assert_eq!(
                Some(parsed.unwrap().0),
                queen::BOARD.square_at((row * 8 + column - 9) as usize)
            );
            assert_eq!(parsed.unwrap().to_string(), format!("{row} {column}"));
        } else {
            assert_eq!(parsed, Err(ParseError::OffBoard));
        }
    }
    for text in ["", "1", "1 1 1", "1,1", "01 1", "+1 1", "1.0 1", "a b", "1\u{a0}1"] {
        assert!(matches!(text.parse::<assiut::Cell>(), Err(ParseError::Expected(_))), "{text}");
    }
}

#[test]
fn directions_have_the_statements_names() {
    for direction in Direction::ALL {
        let (down, right) = direction.offset();
        let parts =
            [["Up", "", "Down"][(down + 1) as usize], ["Left", "", "Right"][(right + 1) as usize]];
        let name = parts.join("-").trim_matches('-').to_owned();
        assert_eq!(assiut::Reply::Step(direction).to_string(), name);
        assert_eq!(name.parse(), Ok(assiut::Reply::Step(direction)));
    }
    assert_eq!("Done\r".parse(), Ok(assiut::Reply::Done));
    assert!("done".parse::<assiut::Reply>().is_err());
}

#[test]
fn chinese_cells_count_from_zero_at_the_bottom() {
    assert_eq!("9 0".parse::<chinese::Cell>().unwrap().0.index(), 0);
    assert_eq!("0 8".parse::<chinese::Cell>().unwrap().0.index(), 89);
    for text in ["? 10 0", "? 0 9", "? -1 0"] {
        assert_eq!(text.parse::<Message>(), Err(ParseError::OffBoard));
    }
    for text in ["?1 1", "? 1", "! s", "! SS", "!", "-1", "1 1", "! S S"] {
        assert!(matches!(text.parse::<Message>(), Err(ParseError::Expected(_))), "{text}");
    }
    let queries = pieces::BOARD.squares().map(Message::Query);
    for message in queries.chain(Piece::ALL.map(Message::Answer)).chain([Message::Announce(3)]) {
        assert_eq!(message.to_string().parse(), Ok(message));
    }
    assert_eq!(Message::Answer(Piece::Rook).to_string(), "! C");
    for (text, reply) in [("-1", None), ("0", Some(0)), ("17", Some(17))] {
        assert_eq!(text.parse(), Ok(Distance(reply)));
        assert_eq!(Distance(reply).to_string(), text);
    }
}
