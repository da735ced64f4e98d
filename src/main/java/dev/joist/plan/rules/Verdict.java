package dev.joist.plan.rules;

import dev.joist.physical.Decision;
import java.util.List;

/** Where one rule records its decision. Each method returns the answer for the rule to return. */
record Verdict(String subject, List<Decision> log) {
  boolean applied(String reason) {
    chose("applied", reason);
    return true;
  }

  boolean notApplied(String reason) {
    chose("not applied", reason);
    return false;
  }

  void chose(String outcome, String reason) {
    log.add(new Decision(subject, outcome, reason));
  }
}
