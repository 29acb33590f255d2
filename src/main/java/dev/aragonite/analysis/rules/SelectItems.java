package dev.aragonite.analysis.rules;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.AttributeReference;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.NamedExpression;
import dev.aragonite.expression.Resolver;
import dev.aragonite.expression.UnresolvedAttribute;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.expression.unresolved.UnresolvedAlias;
import dev.aragonite.expression.unresolved.UnresolvedStar;
import dev.aragonite.expression.window.TimeWindow;
import dev.aragonite.expression.window.WindowExpression;
import dev.aragonite.tree.NodeKind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The names and values of select items, resolved or not. */
public final class SelectItems {
  /** Replaces a name, knowing whether it is an operand of an aggregate or window call. */
  @FunctionalInterface
  public interface NameRewrite {
    Expression rewrite(UnresolvedAttribute name, boolean insideAggregate);
  }

  private SelectItems() {}

  public static boolean hasStar(List<Expression> items) {
    for (int i = 0; i < items.size(); i++) {
      if (items.get(i) instanceof UnresolvedStar) {
        return true;
      }
    }
    return false;
  }

  /** The name that the item was written with, if any. */
  public static @Nullable String nameOf(Expression item) {
    if (item instanceof UnresolvedAlias unnamed) {
      return unnamed.child() instanceof TimeWindow ? TimeWindow.NAME : unnamed.writtenName();
    }
    return item instanceof NamedExpression named ? named.name() : null;
  }

  public static Expression valueOf(Expression item) {
    return item instanceof UnresolvedAlias unnamed ? unnamed.child() : Alias.strip(item);
  }

  /** A column keeps its id under a new name; any other value gets one. */
  public static NamedExpression named(Expression value, String name) {
    if (value instanceof AttributeReference column) {
      return column.name().equals(name) ? column : column.withName(name);
    }
    return Alias.of(value, name);
  }

  /** The positions of the items that have the name. */
  public static List<Integer> positionsOf(String name, List<Expression> items, Resolver resolver) {
    List<Integer> positions = new ArrayList<>(1);
    for (int i = 0; i < items.size(); i++) {
      String itemName = nameOf(items.get(i));
      if (itemName != null && resolver.matches(itemName, name)) {
        positions.add(i);
      }
    }
    return positions;
  }

  public static Expression rewriteNames(
      Expression expression, AnalysisContext context, NameRewrite rewrite) {
    return rewriteNames(expression, false, context, rewrite);
  }

  private static Expression rewriteNames(
      Expression expression,
      boolean insideAggregate,
      AnalysisContext context,
      NameRewrite rewrite) {
    if (expression instanceof UnresolvedAttribute name) {
      return rewrite.rewrite(name, insideAggregate);
    } else if (!expression.contains(NodeKind.UNRESOLVED_ATTRIBUTE)) {
      return expression;
    }
    boolean inside =
        insideAggregate
            || expression instanceof WindowExpression
            || (expression instanceof UnresolvedFunction call
                && context.functions().isAggregate(call));
    return expression.mapChildren(child -> rewriteNames(child, inside, context, rewrite));
  }

  public static Expression ambiguous(UnresolvedAttribute name, AnalysisContext context) {
    return context.reject(
        ErrorClass.AMBIGUOUS_COLUMN
            .at(name.origin(), name.qualifiedName())
            .withHelp("Several select items have that name."));
  }
}
