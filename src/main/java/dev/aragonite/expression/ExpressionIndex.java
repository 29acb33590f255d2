package dev.aragonite.expression;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Expressions in the order of their coming, found by what they compute. */
public final class ExpressionIndex {
  /** Up to this size a scan is faster than building a table. */
  private static final int SMALL = 16;

  private final List<Expression> expressions = new ArrayList<>();

  /** The first position of each of the expressions after the first few. */
  private @Nullable Map<SemanticKey, Integer> later;

  /** Appends an expression, whether or not one like it is here, and gives its position. */
  public int add(Expression expression) {
    int position = expressions.size();
    expressions.add(expression);
    if (position >= SMALL) {
      later = later == null ? new HashMap<>() : later;
      later.putIfAbsent(new SemanticKey(expression), position);
    }
    return position;
  }

  /** The position of the first expression that computes the same, or -1. */
  public int indexOf(Expression expression) {
    for (int i = 0; i < Math.min(SMALL, expressions.size()); i++) {
      if (expressions.get(i).semanticEquals(expression)) {
        return i;
      }
    }
    return later == null ? -1 : later.getOrDefault(new SemanticKey(expression), -1);
  }

  /** The position of the expression, which is appended unless one like it is here. */
  public int intern(Expression expression) {
    int position = indexOf(expression);
    return position >= 0 ? position : add(expression);
  }

  public Expression get(int position) {
    return expressions.get(position);
  }

  public int size() {
    return expressions.size();
  }
}
