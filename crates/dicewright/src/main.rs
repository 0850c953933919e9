//! The `dicewright` program.

fn main() -> std::process::ExitCode {
    dicewright::cli::main(std::env::args_os()).into()
}
