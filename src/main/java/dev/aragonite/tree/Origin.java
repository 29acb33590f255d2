package dev.aragonite.tree;

import java.util.Objects;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/**
 * The span of SQL text that a node came from. Lines and columns count from 1 and the end is
 * inclusive. A span is for messages only: SQL whose parser kept no positions means the same. So
 * most are never read, and a subclass may find its numbers only when asked.
 */
@API(status = API.Status.STABLE)
public class Origin {
  /** Marks a node that was {@linkplain TreeNode#isBuilt built}; no translated node has it. */
  public static final Origin NONE = new Origin(0, 0, 0, 0, null);

  /** A view's qualified name and its SQL. */
  public record ViewText(String name, String sql) {}

  /** The numbers of a span. */
  @API(status = API.Status.INTERNAL)
  public record Span(int line, int column, int endLine, int endColumn) {}

  private final @Nullable Span span;
  private final @Nullable ViewText view;

  public Origin(int line, int column, int endLine, int endColumn) {
    this(line, column, endLine, endColumn, null);
  }

  public Origin(int line, int column, int endLine, int endColumn, @Nullable ViewText view) {
    this.span = new Span(line, column, endLine, endColumn);
    this.view = view;
  }

  /** For a subclass that overrides {@link #span}. */
  @API(status = API.Status.INTERNAL)
  protected Origin(@Nullable ViewText view) {
    this.span = null;
    this.view = view;
  }

  @API(status = API.Status.INTERNAL)
  protected Span span() {
    return Objects.requireNonNull(span);
  }

  public final int line() {
    return span().line;
  }

  public final int column() {
    return span().column;
  }

  public final int endLine() {
    return span().endLine;
  }

  public final int endColumn() {
    return span().endColumn;
  }

  /** The view whose definition holds the span, or null for the statement itself. */
  public final @Nullable ViewText view() {
    return view;
  }

  public final boolean isKnown() {
    return line() > 0;
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return other instanceof Origin origin
        && span().equals(origin.span())
        && Objects.equals(view, origin.view);
  }

  @Override
  public final int hashCode() {
    return Objects.hash(span(), view);
  }

  @Override
  public final String toString() {
    String place = isKnown() ? "line " + line() + ", column " + column() : "an unknown position";
    return view == null ? place : place + " of view " + view.name();
  }
}
