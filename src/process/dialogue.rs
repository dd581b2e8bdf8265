//! Two programs joined by pipes, with a repeatable answer to "which ended first?".
//!
//! The worker keeps its own copy of the program's ends, so the partner cannot tell when the program
//! dies. It is told only once it asks for more input. A partner that ends before that had made up
//! its mind from what it read, however the two exits fell in time.

use std::io;
use std::os::fd::AsFd;
use std::time::{Duration, Instant};

use rustix::event::PollFlags;

use super::capture::{Capture, drain, pump};
use super::link::Link;
use super::messages::{Order, Outcome, Report};
use super::runner::execution;
use super::{Dialogue, RunSpec, Runner};
use crate::files::NamedFile;

/// How long a partner that cannot be seen waiting is given, before it is told that the program has ended.
const PATIENCE: Duration = Duration::from_secs(2);

pub fn hold(
    runner: &Runner,
    (program, program_spec): (&mut Link, &RunSpec),
    (partner, partner_spec): (&mut Link, &RunSpec),
) -> io::Result<(Dialogue, [Outcome; 2], Vec<NamedFile>)> {
    let ((program_stdin, partner_stdout), (partner_stdin, program_stdout)) = (runner.pipe()?, runner.pipe()?);
    let ((program_errors, program_stderr), (partner_errors, partner_stderr)) = (runner.pipe()?, runner.pipe()?);
    partner.begin(partner_spec, [partner_stdin.as_fd(), partner_stdout.as_fd(), partner_stderr.as_fd()], true, true)?;
    program.begin(
        program_spec,
        [program_stdin.as_fd(), program_stdout.as_fd(), program_stderr.as_fd()],
        false,
        false,
    )?;
    drop((partner_stdout, partner_stderr, program_stderr));

    let (mut program_errors, mut partner_errors) = (Capture::stderr(program_errors), Capture::stderr(partner_errors));
    // What each side says after the other has gone is read here, so that neither blocks or gets a SIGPIPE.
    let mut unheard_program = Capture::stdout(partner_stdin, program_spec.limits.output);
    let mut unheard_partner = Capture::stderr(program_stdin);
    let mut held_back = Some(program_stdout);
    let (mut program_outcome, mut partner_outcome, mut files) = (None, None, Vec::new());
    let (mut deadline, mut partner_ended_first) = (None, false);

    let outcomes = loop {
        let mut captures = vec![&mut program_errors, &mut partner_errors];
        match (program_outcome, partner_outcome) {
            (Some(first), Some(second)) => break [first, second],
            unfinished => (program_outcome, partner_outcome) = unfinished,
        }
        captures.extend(program_outcome.is_some().then_some(&mut unheard_partner));
        captures.extend(partner_outcome.is_some().then_some(&mut unheard_program));
        let links = [(&*program, &program_outcome), (&*partner, &partner_outcome)];
        let links =
            links.map(|(link, outcome)| outcome.is_none().then_some((&link.channel as &dyn AsFd, PollFlags::IN)));
        let partner_is_buffered = partner_outcome.is_none() && partner.channel.has_unread();
        let patience = deadline
            .filter(|_| held_back.is_some())
            .map(|deadline: Instant| deadline.saturating_duration_since(Instant::now()));
        let timeout = if partner_is_buffered { Some(Duration::ZERO) } else { patience };
        let (_, [from_program, from_partner]) = pump(&mut captures, links, timeout)?;

        if from_partner || partner_is_buffered {
            if let Report::Done(outcome) = partner.receive()? {
                files = partner.receive_files(&outcome)?;
                partner_outcome = Some(outcome);
                partner_ended_first = held_back.is_some();
            }
            held_back = None;
        }
        if from_program && let Report::Done(outcome) = program.receive()? {
            program_outcome = Some(outcome);
            partner.channel.send(&Order::Watch)?;
            deadline = Some(Instant::now() + PATIENCE);
        } else if unheard_program.overflowed() {
            program.channel.send(&Order::Stop)?;
        }
        if patience == Some(Duration::ZERO) {
            held_back = None;
        }
    };
    drain(&mut [&mut program_errors, &mut partner_errors, &mut unheard_program])?;
    let dialogue = Dialogue {
        program: execution(&outcomes[0], unheard_program, program_errors),
        partner: execution(&outcomes[1], unheard_partner, partner_errors),
        partner_ended_first,
    };
    Ok((dialogue, outcomes, files))
}
