//! Turns a clause's shape into instructions. This file has the control flow.

mod arguments;
mod expressions;
mod terms;

use super::Instruction::{self, *};
use super::shape::{Action, Arm, ArmKind, Branch, CutTo, Goal, Pattern, Shape, Variable};
use super::variables::{Ready, Variables};
use super::{Assembler, Label, Live, PredicateId};

/// Returns the arguments that are matched with constants first, each with the code after that.
pub fn emit(shape: &Shape, code: &mut Assembler) -> Vec<(usize, Label)> {
    let variables = Variables::new(shape);
    let has_frame = variables.frame_slots > 0 || needs_frame(&shape.body, true);
    let mut emitter = Emitter { code, variables, has_frame, may_have_woken: false };
    let constants = emitter.leading_constants(&shape.head);
    if has_frame {
        emitter.push(Allocate { slots: emitter.variables.frame_slots as u32 });
    }
    if let Some(barrier) = shape.barrier {
        let to = emitter.variables.define(barrier);
        emitter.push(SaveBarrier { to });
    }
    emitter.head(&shape.head, &constants);
    emitter.sequence(&shape.body, true);
    constants
}

/// Whether there is a call to come back from, or a choice point to come back to.
fn needs_frame(goals: &[Goal], is_last: bool) -> bool {
    goals.iter().enumerate().any(|(index, goal)| {
        let is_last = is_last && index + 1 == goals.len();
        match &goal.action {
            Action::Call(..) => !is_last,
            Action::Branch(branch) => {
                let arm_does =
                    |arm: &Arm| arm.kind != ArmKind::Tested || needs_frame(&arm.body, is_last);
                branch.arms.iter().any(arm_does) || needs_frame(&branch.last, is_last)
            }
            _ => false,
        }
    })
}

struct Emitter<'a> {
    code: &'a mut Assembler,
    variables: Variables,
    has_frame: bool,
    /// Whether an attributed variable may have been bound since the last call.
    may_have_woken: bool,
}

/// The state in which the arms of a branch meet again.
struct Meeting {
    label: Label,
    ready: Option<Ready>,
    may_have_woken: bool,
}

impl Emitter<'_> {
    fn push(&mut self, instruction: Instruction) {
        self.may_have_woken |= matches!(
            instruction,
            Unify { .. } | GetConstant { .. } | GetList { .. } | GetStruct { .. }
        );
        self.code.push(instruction);
    }

    fn live(&self) -> Box<Live> {
        self.variables.live(self.has_frame)
    }

    /// Lets woken goals run before a test or a choice point, which must see their effects.
    fn wake(&mut self) {
        if std::mem::take(&mut self.may_have_woken) {
            self.push(Wake { live: self.live() });
        }
    }

    /// With `is_last`, nothing follows these goals, and their code leaves the clause.
    fn sequence(&mut self, goals: &[Goal], is_last: bool) {
        for (index, goal) in goals.iter().enumerate() {
            self.goal(goal, is_last && index + 1 == goals.len(), Label::FAIL);
        }
    }

    fn goal(&mut self, goal: &Goal, is_last: bool, otherwise: Label) {
        if let Some(span) = goal.span {
            self.code.start_goal(span);
        }
        self.variables.release_scratch(0);
        self.variables.land();
        match &goal.action {
            Action::Call(predicate, args) => return self.call(*predicate, args, is_last),
            Action::Branch(branch) => return self.branch(branch, is_last),
            Action::Fail => return self.push(Fail),
            Action::True => {}
            Action::Unify(left, right) => self.unify(left, right),
            Action::Cut(target) => self.cut(*target),
            Action::Is(result, expression) => {
                self.wake();
                self.is(result, expression);
            }
            Action::Inline(builtin, args) => {
                self.wake();
                self.inline(*builtin, args);
            }
            Action::Test(test) => {
                self.wake();
                self.test(test, otherwise);
            }
        }
        if is_last {
            self.push(Proceed { pop: self.has_frame });
        }
    }

    fn call(&mut self, predicate: PredicateId, args: &[Pattern], is_last: bool) {
        self.arguments(args);
        self.variables.lose_registers();
        self.may_have_woken = false;
        if is_last {
            self.push(Execute { predicate, pop: self.has_frame });
        } else {
            self.push(Call { predicate, live: self.live() });
        }
    }

    /// A cut runs woken goals itself, and then starts over.
    fn cut(&mut self, target: CutTo) {
        let live = self.live();
        self.may_have_woken = false;
        match target {
            CutTo::Neck => self.push(NeckCut { live }),
            CutTo::Level(level) | CutTo::Inside(level) => {
                let level = self.variables.occur(level);
                self.push(Cut { level, inside: matches!(target, CutTo::Inside(_)), live });
            }
        }
    }

    fn branch(&mut self, branch: &Branch, is_last: bool) {
        self.wake();
        let mut meeting = Meeting { label: self.code.label(), ready: None, may_have_woken: false };
        let before = self.variables.ready.clone();
        for arm in &branch.arms {
            let at_start = self.variables.ready.clone();
            let next_arm = self.code.label();
            self.condition(arm, next_arm);
            self.sequence(&arm.body, is_last);
            if !is_last && self.reach(&mut meeting, &arm.body, &branch.escaping) {
                self.push(Jump { target: meeting.label.0 });
            }
            self.code.place(next_arm);
            self.variables.restore(&at_start);
            self.may_have_woken = false;
            if arm.kind != ArmKind::Tested {
                self.variables.lose_registers();
                self.push(Else { live: self.live() });
            }
        }
        self.sequence(&branch.last, is_last);
        if !is_last {
            self.reach(&mut meeting, &branch.last, &branch.escaping);
            self.code.place(meeting.label);
            // If every arm fails, what follows never runs. It may still lead to an outer meeting,
            // which must not lose the variables that had values.
            self.variables.restore(&meeting.ready.unwrap_or(before));
            self.may_have_woken = meeting.may_have_woken;
        }
    }

    fn condition(&mut self, arm: &Arm, next_arm: Label) {
        let level = match arm.kind {
            ArmKind::Tested => {
                return arm.condition.iter().for_each(|goal| self.goal(goal, false, next_arm));
            }
            ArmKind::Open => self.variables.scratch(),
            ArmKind::Committed(level) | ArmKind::Soft(level) => self.variables.define(level),
        };
        self.push(Try { level, alternative: next_arm.0 });
        self.sequence(&arm.condition, false);
        if let ArmKind::Committed(level) = arm.kind {
            self.cut(CutTo::Level(level));
        } else if let ArmKind::Soft(level) = arm.kind {
            self.wake();
            let level = self.variables.occur(level);
            self.push(SoftCut { level });
        }
    }

    /// Brings the end of an arm into the state of the meeting. False if it ends in failure.
    fn reach(&mut self, meeting: &mut Meeting, arm: &[Goal], escaping: &[Variable]) -> bool {
        if matches!(arm.last(), Some(Goal { action: Action::Fail, .. })) {
            return false;
        }
        for &variable in escaping {
            if !self.variables.is_ready(variable) {
                let to = self.variables.define(variable);
                self.push(NewVar { to });
            }
        }
        let ready = meeting.ready.get_or_insert_with(|| self.variables.ready.clone());
        ready.retain(|&variable| self.variables.is_ready(variable));
        meeting.may_have_woken |= self.may_have_woken;
        true
    }
}
