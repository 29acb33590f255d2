package dev.aragonite.analysis.rules.from;

import com.google.common.collect.HashMultiset;
import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.analysis.Feature;
import dev.aragonite.analysis.rules.CommonColumns;
import dev.aragonite.analysis.rules.NotFound;
import dev.aragonite.analysis.rules.SelectItems;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.AttributeReference;
import dev.aragonite.expression.ErrorExpression;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.UnresolvedAttribute;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.plan.ErrorPlan;
import dev.aragonite.plan.Join;
import dev.aragonite.plan.JoinType;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.MergedKeys;
import dev.aragonite.plan.NameBinder;
import dev.aragonite.plan.unresolved.UnresolvedUsingJoin;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeUtil;

/**
 * Makes a USING or NATURAL join an ordinary one, under a projection with the merged keys.
 *
 * <pre>
 * UnresolvedUsingJoin ['k]           MergedKeys [COALESCE(k#1, k#2) AS k#3]
 * +- Join FULL                 =>    +- Join FULL [(k#1 = k#2)]
 * </pre>
 */
public final class ResolveNaturalAndUsingJoin extends AnalyzerRule<UnresolvedUsingJoin> {
  private static final Map<String, String> MERGED = Map.of(MergedKeys.MERGED, "true");

  public ResolveNaturalAndUsingJoin() {
    super(UnresolvedUsingJoin.class);
  }

  @Override
  protected LogicalPlan apply(UnresolvedUsingJoin using, AnalysisContext context) {
    if (!(using.child() instanceof Join join)) {
      return using.child();
    }
    List<UnresolvedAttribute> names =
        using.keys() != null ? using.keys() : commonNames(using.origin(), join, context);
    List<Expression> equalities = new ArrayList<>();
    List<Expression> keys = new ArrayList<>();
    List<Attribute> sideKeys = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    boolean first =
        using.keys() == null && context.config().has(Feature.NATURAL_JOIN_ON_FIRST_OF_A_NAME);
    for (UnresolvedAttribute name : names) {
      if (using.keys() != null && !seen.add(context.resolver().key(name.name()))) {
        context.report(ErrorClass.DUPLICATE_COLUMN_NAME.at(name.origin(), name.name(), "USING"));
        continue;
      }
      Expression left =
          first ? firstOf(name, join.left(), context) : key(name, join.left(), "left", context);
      Expression right =
          first ? firstOf(name, join.right(), context) : key(name, join.right(), "right", context);
      Stream.of(left, right)
          .filter(Attribute.class::isInstance)
          .map(Attribute.class::cast)
          .forEach(sideKeys::add);
      equalities.add(UnresolvedFunction.of(name.origin(), SqlStdOperatorTable.EQUALS, left, right));
      keys.add(
          left instanceof AttributeReference one && right instanceof AttributeReference other
              ? merged(one, other, join.type(), context)
              : Alias.of(dynamicKey(left, right, join.type(), context), name.name()));
    }
    List<Expression> condition =
        equalities.size() <= 1
            ? equalities
            : List.of(UnresolvedFunction.of(using.origin(), SqlStdOperatorTable.AND, equalities));
    LogicalPlan joined =
        new Join(
            join.origin(),
            join.type(),
            join.isLateral(),
            join.left(),
            join.right(),
            condition,
            context.types());
    return join.type().givesRight() && !keys.isEmpty()
        ? new MergedKeys(using.origin(), keys, sideKeys, joined)
        : joined;
  }

  private static List<UnresolvedAttribute> commonNames(
      Origin origin, Join join, AnalysisContext context) {
    Collection<String> onRight =
        context.config().has(Feature.NATURAL_JOIN_ON_FIRST_OF_A_NAME)
            ? HashMultiset.create()
            : new HashSet<>();
    join.right()
        .scope()
        .star(origin)
        .forEach(column -> onRight.add(context.resolver().key(column.name())));
    return join.left().scope().star(origin).stream()
        .filter(
            column ->
                !NameBinder.isWildcard(column)
                    && onRight.remove(context.resolver().key(column.name())))
        .map(column -> new UnresolvedAttribute(origin, List.of(column.name()), true))
        .toList();
  }

  private static Expression firstOf(
      UnresolvedAttribute name, LogicalPlan side, AnalysisContext context) {
    return side.scope().find(name.parts(), 0, context.resolver(), name.origin()).get(0);
  }

  private static Expression key(
      UnresolvedAttribute name, LogicalPlan side, String sideName, AnalysisContext context) {
    Expression key = context.binder().bind(name, side.scope());
    if (key == null && side.contains(NodeKind.DYNAMIC_TABLE)) {
      key = context.binder().bindToWildcard(name, side.scope());
    }
    if (key != null) {
      return context.reported(key);
    }
    return ErrorPlan.hidesColumnsOf(side)
        ? ErrorExpression.following(name)
        : context.reject(
            NotFound.column(name, side.scope(), context)
                .withMessage(
                    "Column '"
                        + name.name()
                        + "' not found on the "
                        + sideName
                        + " side of the join"));
  }

  /**
   * The merged value where a side's key is no column: one that a dynamic table may have, or an
   * error.
   */
  private static Expression dynamicKey(
      Expression left, Expression right, JoinType type, AnalysisContext context) {
    if (left.contains(NodeKind.ERROR) || right.contains(NodeKind.ERROR)) {
      return ErrorExpression.following(left);
    }
    if (type != JoinType.FULL) {
      return type == JoinType.RIGHT ? right : left;
    }
    return UnresolvedFunction.of(left.origin(), SqlStdOperatorTable.COALESCE, left, right)
        .mapChildren(
            side ->
                side instanceof Attribute column
                    ? column.withNullability(true, context.types())
                    : side);
  }

  /** One side's key has the merged value, unless the join pads both. */
  private static Expression merged(
      AttributeReference left, AttributeReference right, JoinType type, AnalysisContext context) {
    RelDataType common =
        left.dataType().equals(right.dataType())
                || left.contains(NodeKind.ERROR)
                || right.contains(NodeKind.ERROR)
            ? left.dataType()
            : context.typeChecker().commonType(List.of(left.dataType(), right.dataType()));
    if (common != null
        && SqlTypeUtil.isCharacter(left.dataType()) != SqlTypeUtil.isCharacter(right.dataType())) {
      // The keys are equal as they are compared, which is not as text.
      common = context.typeChecker().comparisonType(left.dataType(), right.dataType());
    }
    if (common == null) {
      common = left.dataType();
    }
    if (type == JoinType.FULL) {
      return Alias.of(
          UnresolvedFunction.of(
              left.origin(),
              SqlStdOperatorTable.COALESCE,
              CommonColumns.cast(left.withNullability(true, context.types()), common, context),
              CommonColumns.cast(right.withNullability(true, context.types()), common, context)),
          left.name());
    }
    boolean rightIsSurer = type == JoinType.INNER && left.nullable() && !right.nullable();
    AttributeReference side = type == JoinType.RIGHT || rightIsSurer ? right : left;
    Expression value =
        side.contains(NodeKind.ERROR)
            ? side
            : context.typeChecker().coerce(side.withMetadata(MERGED), common);
    return SelectItems.named(value, left.name());
  }
}
