//! Tests a package's validators on the inputs and outputs that it keeps for the purpose.

use super::package::Package;
use crate::error::Result;
use crate::files;
use crate::judge::{LoadedCase, Machine, Tools};
use crate::model::{Fault, Verdict};
use crate::problem::Case;
use crate::process::Executor;

pub fn check_validators(package: &Package, tools: &Tools, machine: &Machine) -> Result<Vec<Fault>> {
    let faults = machine.map(&package.validation_cases, |executor, case| fault(tools, executor, case));
    faults.into_iter().filter_map(Result::transpose).collect()
}

fn fault(tools: &Tools, executor: &mut dyn Executor, case: &Case) -> Result<Option<Fault>> {
    let judge = tools.judge;
    let failed = |file, message: String| {
        Some(Fault::new("validator_test_failed", file, message, "correct the validator, or this file"))
    };
    // Byte for byte, since an odd line end may be just what is being tested.
    let verdict = tools.validate(executor, case, &files::read(&case.invocation.stdin)?)?;
    if case.name.starts_with("invalid_input") {
        let passes = verdict.is_ok() && tools.skipped_validators.is_empty();
        return Ok(
            failed(case.invocation.stdin.clone(), "no input validator rejects this input".into()).filter(|_| passes)
        );
    }
    if let Err(reason) = verdict {
        return Ok(failed(case.invocation.stdin.clone(), format!("this input is invalid: {reason}")));
    }
    if judge.problem.interactor.is_some() {
        return Ok(None);
    }
    let output = case.invocation.stdin.with_extension("out");
    let result = judge.judge_output(executor, &LoadedCase::load(case)?, &files::read(&output)?)?;
    let as_wanted = match result.verdict {
        Verdict::JudgeError => false,
        verdict => (verdict == Verdict::Accepted) == case.name.starts_with("valid_output"),
    };
    Ok(failed(output, format!("the output validator's verdict on this is {}", result.verdict)).filter(|_| !as_wanted))
}
