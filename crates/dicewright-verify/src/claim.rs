//! Claim: if every stage holds, so does what the file says.
//!
//! A stage says how many numberings *qualify*: they keep the rules, and the first goals cost them
//! no more than its limits.
//!
//! - `infeasible` is one stage, with no limits, in which none does.
//! - `optimal` has a numbering that keeps the rules, and a stage for each goal: none ties with it
//!   or beats it on the goals before, and beats it on this one.
//! - A `total` adds a stage whose limits are that numbering's costs. As nothing beats it, those
//!   that qualify are just the best ones.

use num_bigint::BigInt;

use crate::balance;
use crate::cases::Cases;
use crate::certificate::{Certificate, Proof, Status};
use crate::checked::{Result, ensure, invalid, sub};
use crate::meter::Meter;
use crate::problem::Problem;
use crate::statement::check_values;

/// 1,000 labels have fewer orders than a number with this many digits.
const MAX_DIGITS: usize = 2600;

/// What a certificate says, with all checked but its stages.
pub struct Claim {
    pub(crate) certificate: Certificate,
    pub(crate) problem: Problem,
    /// The numbering's cost on each goal, if there is one.
    pub(crate) costs: Vec<i128>,
    total: Option<BigInt>,
}

/// That just so many numberings keep the rules and some limits.
#[derive(Clone)]
pub struct Stage<'a> {
    pub(crate) claim: &'a Claim,
    pub(crate) limits: Vec<i128>,
    total: BigInt,
}

impl Claim {
    /// Reads a certificate, and checks its numbering.
    pub fn read(file: &[u8], meter: &mut Meter) -> Result<Self> {
        Self::new(Certificate::read(file)?, meter)
    }

    pub(crate) fn new(certificate: Certificate, meter: &mut Meter) -> Result<Self> {
        let problem = Problem::new(&certificate)?;
        let total = certificate.total.as_deref().map(total).transpose()?;
        let mut costs = Vec::new();
        match (certificate.status, &certificate.labels) {
            (Status::Infeasible, None) => {
                let is_zero = total.as_ref().is_none_or(|total| *total == BigInt::ZERO);
                ensure(is_zero, "the status does not agree with the total")?;
            }
            (Status::Optimal, Some(labels)) => {
                let labels = Vec::from_iter(labels.iter().copied().map(i128::from));
                problem.fault(&labels, meter)?.map_or(Ok(()), |fault| Err(invalid(fault)))?;
                for goal in &problem.goals {
                    costs.push(problem.cost(goal, &labels, meter)?);
                }
            }
            _ => return Err(invalid("the status does not agree with the labels")),
        }
        check_values(&certificate, &problem, &costs)?;
        Ok(Self { certificate, problem, costs, total })
    }

    /// What remains to be shown.
    pub fn stages(&self) -> Result<Vec<Stage<'_>>> {
        let stage = |limits, total| Stage { claim: self, limits, total };
        if self.certificate.labels.is_none() {
            return Ok(vec![stage(Vec::new(), BigInt::ZERO)]);
        }
        let mut stages = Vec::new();
        for (goal, &cost) in self.costs.iter().enumerate() {
            stages.push(stage([&self.costs[..goal], &[sub(cost, 1)?]].concat(), BigInt::ZERO));
        }
        stages.extend(self.total.clone().map(|total| stage(self.costs.clone(), total)));
        Ok(stages)
    }

    /// What the file offers for each stage.
    pub fn proofs(&self) -> &[Proof] {
        &self.certificate.stages
    }
}

fn total(digits: &str) -> Result<BigInt> {
    let is_plain = digits.len() <= MAX_DIGITS && digits.bytes().all(|byte| byte.is_ascii_digit());
    let number = Some(digits).filter(|_| is_plain).and_then(|digits| digits.parse().ok());
    number.ok_or_else(|| invalid("the total is not a count in decimal digits"))
}

impl Stage<'_> {
    /// The most that each of the first goals may cost.
    pub fn limits(&self) -> &[i128] {
        &self.limits
    }

    /// Whether a proof shows it.
    pub fn check(&self, proof: &Proof, meter: &mut Meter) -> Result<()> {
        match proof {
            Proof::Squares(squares) => self.conclude(&balance::count(self, squares, meter)?),
            Proof::Steps(proof) => {
                let mut cases = Cases::new(self.clone(), proof.symmetries.clone(), meter)?;
                proof.steps.iter().try_for_each(|step| cases.take(step, meter))?;
                cases.conclude()
            }
        }
    }

    /// Whether a numbering is one of those that it counts. If it says that there are none, that
    /// is the end of the check.
    pub(crate) fn qualifies(&self, labels: &[i128], meter: &mut Meter) -> Result<bool> {
        let problem = &self.claim.problem;
        let mut qualifies = problem.fault(labels, meter)?.is_none();
        for (goal, &limit) in problem.goals.iter().zip(&self.limits) {
            qualifies = qualifies && problem.cost(goal, labels, meter)? <= limit;
        }
        let is_refuted = qualifies && self.total == BigInt::ZERO;
        ensure(!is_refuted, "a numbering exists that the certificate says does not")?;
        Ok(qualifies)
    }

    pub(crate) fn conclude(&self, counted: &BigInt) -> Result<()> {
        ensure(*counted == self.total, "the total is not the number of numberings")
    }
}
