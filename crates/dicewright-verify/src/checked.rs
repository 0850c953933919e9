//! Claim: each sum and product is exact, or else the certificate is refused.

use std::fmt;

/// Why a certificate was not accepted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    /// The file is no certificate of a known version.
    Unreadable(String),
    /// The certificate does not prove its claim.
    Invalid(String),
    /// It needs more memory or depth, or larger numbers, than the checker allows.
    TooLarge(&'static str),
    /// The check was stopped before it was done.
    Stopped,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unreadable(cause) => {
                write!(f, "the file is not a certificate that can be read: {cause}")
            }
            Self::Invalid(cause) => write!(f, "Not verified: {cause}."),
            Self::TooLarge(part) => write!(f, "Not verified: {part} are past the limit."),
            Self::Stopped => {
                write!(f, "Stopped: the check was not finished, so nothing is verified.")
            }
        }
    }
}

impl std::error::Error for Error {}

pub(crate) type Result<T> = std::result::Result<T, Error>;

#[cold]
pub(crate) fn invalid(cause: impl Into<String>) -> Error {
    Error::Invalid(cause.into())
}

pub(crate) fn ensure(holds: bool, otherwise: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(invalid(otherwise)) }
}

pub(crate) fn within(is_small: bool, part: &'static str) -> Result<()> {
    if is_small { Ok(()) } else { Err(Error::TooLarge(part)) }
}

#[inline(always)]
fn fits<T>(result: Option<T>) -> Result<T> {
    match result {
        Some(number) => Ok(number),
        None => Err(Error::TooLarge("its numbers")),
    }
}

#[inline(always)]
pub(crate) fn add(a: i128, b: i128) -> Result<i128> {
    fits(a.checked_add(b))
}

#[inline(always)]
pub(crate) fn sub(a: i128, b: i128) -> Result<i128> {
    fits(a.checked_sub(b))
}

#[inline(always)]
pub(crate) fn mul(a: i128, b: i128) -> Result<i128> {
    // The product of two small numbers cannot overflow, and is far quicker to work out.
    match (i64::try_from(a), i64::try_from(b)) {
        (Ok(a), Ok(b)) => Ok(i128::from(a).wrapping_mul(b.into())),
        _ => fits(a.checked_mul(b)),
    }
}

/// The quotient, rounded down, and the remainder.
pub(crate) fn divide(a: i128, b: i128) -> Result<(i128, i128)> {
    fits(a.checked_div_euclid(b).zip(a.checked_rem_euclid(b)))
}

#[inline(always)]
pub(crate) fn abs(a: i128) -> Result<i128> {
    fits(a.checked_abs())
}

#[inline(always)]
pub(crate) fn sum(terms: impl IntoIterator<Item = Result<i128>>) -> Result<i128> {
    terms.into_iter().try_fold(0, |total, term| add(total, term?))
}

pub(crate) fn whole(count: usize) -> Result<i128> {
    fits(count.try_into().ok())
}

pub(crate) fn gcd(a: i128, b: i128) -> Result<i128> {
    if b == 0 { abs(a) } else { gcd(b, divide(a, b)?.1) }
}
