package dev.aragonite.plan;

import org.apiguardian.api.API;

/** The kinds of join. */
@API(status = API.Status.STABLE)
public enum JoinType {
  INNER,
  LEFT,
  RIGHT,
  FULL,
  SEMI,
  ANTI,
  ASOF,
  LEFT_ASOF;

  public boolean padsLeft() {
    return this == RIGHT || this == FULL;
  }

  public boolean padsRight() {
    return this == LEFT || this == FULL || this == LEFT_ASOF;
  }

  public boolean givesRight() {
    return this != SEMI && this != ANTI;
  }
}
