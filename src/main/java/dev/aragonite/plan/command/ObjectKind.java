package dev.aragonite.plan.command;

import java.util.Locale;

/** What a statement makes, alters or drops. */
public enum ObjectKind {
  TABLE,
  VIEW,
  MATERIALIZED_VIEW,
  SCHEMA,
  TYPE,
  SEQUENCE,
  FUNCTION,
  INDEX;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
