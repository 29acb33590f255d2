package dev.aragonite.calcite.runtime;

import org.jspecify.annotations.Nullable;

/** Places a time, in milliseconds from the epoch, among windows that start at even steps. */
public final class TimeWindows {
  private TimeWindows() {}

  /** A bound of a window, given how far it lies from the last start at or before the time. */
  public static @Nullable Object windowBound(
      @Nullable Object time, Object slide, Object offset, Object distance) {
    return time instanceof Long instant
        ? instant - Math.floorMod(instant - (Long) offset, (Long) slide) + (Long) distance
        : null;
  }
}
