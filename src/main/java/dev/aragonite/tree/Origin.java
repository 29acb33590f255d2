package dev.aragonite.tree;

import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/**
 * The span of SQL text that a node came from. Lines and columns count from 1 and the end is
 * inclusive. A span is for messages only: SQL whose parser kept no positions means the same.
 *
 * @param view the view whose definition holds the span, or null for the statement itself
 */
@API(status = API.Status.STABLE)
public record Origin(int line, int column, int endLine, int endColumn, @Nullable ViewText view) {
  /** Marks a node that was {@linkplain TreeNode#isBuilt built}; no translated node has it. */
  public static final Origin NONE = new Origin(0, 0, 0, 0, null);

  /** A view's qualified name and its SQL. */
  public record ViewText(String name, String sql) {}

  public Origin(int line, int column, int endLine, int endColumn) {
    this(line, column, endLine, endColumn, null);
  }

  public boolean isKnown() {
    return line > 0;
  }

  @Override
  public String toString() {
    String place = isKnown() ? "line " + line + ", column " + column : "an unknown position";
    return view == null ? place : place + " of view " + view.name();
  }
}
