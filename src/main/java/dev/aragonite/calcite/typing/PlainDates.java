package dev.aragonite.calcite.typing;

import java.time.DateTimeException;
import java.time.LocalDate;
import org.apache.calcite.util.DateString;
import org.jspecify.annotations.Nullable;

/**
 * Reads the usual spelling of a date, on which all dialects agree, without a format or a pattern.
 */
public final class PlainDates {
  private static final int DATE_LENGTH = "yyyy-mm-dd".length();
  private static final int FIRST_WHOLLY_GREGORIAN_YEAR = 1583;

  private PlainDates() {}

  /** Null for any other text. */
  public static @Nullable DateString read(String text) {
    if (text.length() != DATE_LENGTH || text.charAt(4) != '-' || text.charAt(7) != '-') {
      return null;
    }
    try {
      LocalDate date = LocalDate.of(digits(text, 0, 4), digits(text, 5, 7), digits(text, 8, 10));
      return date.getYear() < FIRST_WHOLLY_GREGORIAN_YEAR
          ? null
          : new DateString(date.getYear(), date.getMonthValue(), date.getDayOfMonth());
    } catch (DateTimeException e) {
      return null;
    }
  }

  /** The number that a part of the text spells, or -1. */
  private static int digits(String text, int start, int end) {
    int value = 0;
    for (int i = start; i < end; i++) {
      char digit = text.charAt(i);
      if (digit < '0' || digit > '9') {
        return -1;
      }
      value = value * 10 + digit - '0';
    }
    return value;
  }
}
