package dev.aragonite.cli.output;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Prints the rows of one result as they come. Values are as {@link Values} makes them. */
public interface RowWriter {
  void write(List<@Nullable Object> row);

  default void finish() {}
}
