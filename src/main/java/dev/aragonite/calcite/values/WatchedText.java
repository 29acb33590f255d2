package dev.aragonite.calcite.values;

import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.tree.Origin;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.calcite.DataContext;

/** Text that stops whoever keeps reading it once the statement is cancelled or out of time. */
public final class WatchedText implements CharSequence {
  private static final int READS_BETWEEN_CHECKS = 1 << 14;

  private final String text;
  private final DataContext context;
  private int reads;

  public WatchedText(String text, DataContext context) {
    this.text = text;
    this.context = context;
  }

  @Override
  public char charAt(int index) {
    if (++reads % READS_BETWEEN_CHECKS == 0) {
      AtomicBoolean cancelled = DataContext.Variable.CANCEL_FLAG.get(context);
      if (cancelled != null && cancelled.get()) {
        throw ErrorClass.CANCELLED.at(Origin.NONE).toException();
      }
    }
    return text.charAt(index);
  }

  @Override
  public int length() {
    return text.length();
  }

  @Override
  public String subSequence(int start, int end) {
    return text.substring(start, end);
  }

  @Override
  public String toString() {
    return text;
  }
}
