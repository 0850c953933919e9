//! Pictures and printable models of a die.
