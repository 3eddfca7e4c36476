//! Boards, squares, directions, square sets and symmetries.
