//! Claim: `dicewright-verify FILE` exits 0 only if the certificate holds.
//!
//! It exits 1 if it does not, 2 if it cannot be read and 3 if stopped.

use std::io::{IsTerminal, Read, Write, stderr, stdout};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use dicewright_verify::{Error, MAX_BYTES, verify};

fn main() -> ExitCode {
    let stop = Arc::new(AtomicBool::new(false));
    for signal in [signal_hook::consts::SIGINT, signal_hook::consts::SIGTERM] {
        // Without a handler, the signal ends the program as it usually does.
        let _ = signal_hook::flag::register(signal, stop.clone());
    }
    let show = |line: &str| stderr().is_terminal().then(|| write!(stderr(), "\r{line:<60}\r"));
    let mut keep_going = |progress: &str| {
        show(progress);
        !stop.load(Ordering::Relaxed)
    };
    let outcome = read().and_then(|file| verify(&file, &mut keep_going));
    show("");
    // If the output is closed, the status still tells.
    let (_, status) = match outcome {
        Ok(statement) => (writeln!(stdout(), "{statement}"), 0),
        Err(error @ (Error::Invalid(_) | Error::TooLarge(_))) => (writeln!(stdout(), "{error}"), 1),
        Err(error @ Error::Stopped) => (writeln!(stdout(), "{error}"), 3),
        Err(error) => (writeln!(stderr(), "error: {error}"), 2),
    };
    ExitCode::from(status)
}

fn read() -> Result<Vec<u8>, Error> {
    let [path] = &Vec::from_iter(std::env::args_os().skip(1))[..] else {
        return Err(Error::Unreadable("give one file, as in dicewright-verify proof.json".into()));
    };
    let (mut file, most) =
        (Vec::new(), u64::try_from(MAX_BYTES).unwrap_or(u64::MAX).saturating_add(1));
    let outcome =
        std::fs::File::open(path).and_then(|stream| stream.take(most).read_to_end(&mut file));
    outcome.map(|_| file).map_err(|cause| Error::Unreadable(format!("{path:?}: {cause}")))
}
