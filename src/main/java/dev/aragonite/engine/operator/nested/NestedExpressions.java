package dev.aragonite.engine.operator.nested;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexWindow;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;

/**
 * Rewrites the expressions on structs and collections that Calcite computes wrongly. It cannot
 * order them, and compares their parts as Java objects.
 */
final class NestedExpressions extends RexShuttle {
  private static final Set<SqlKind> SEEK_ELEMENT =
      EnumSet.of(SqlKind.ARRAY_CONTAINS, SqlKind.ARRAY_POSITION, SqlKind.ARRAY_REMOVE);
  private static final Set<SqlKind> COMPARE_ELEMENTS =
      Sets.union(
          SEEK_ELEMENT,
          EnumSet.of(
              SqlKind.ARRAY_DISTINCT,
              SqlKind.ARRAY_UNION,
              SqlKind.ARRAY_INTERSECT,
              SqlKind.ARRAY_EXCEPT,
              SqlKind.ARRAYS_OVERLAP,
              SqlKind.SORT_ARRAY,
              SqlKind.ARRAY_MIN,
              SqlKind.ARRAY_MAX));

  private final RexBuilder builder;
  private final Keys keys;

  NestedExpressions(RelOptCluster cluster) {
    this.builder = cluster.getRexBuilder();
    this.keys = new Keys(cluster);
  }

  @Override
  public RexNode visitCall(RexCall original) {
    RexCall call = (RexCall) super.visitCall(original);
    List<RexNode> operands = call.getOperands();
    if (call.isA(SqlKind.CAST) && NestedCasts.handles(operands.get(0).getType(), call.getType())) {
      return new NestedCasts(builder, keys).cast(operands.get(0), call.getType());

    } else if (operands.isEmpty()) {
      return call;
    }
    RelDataType first = operands.get(0).getType();
    if (!Keys.lacksOrder(first)) {
      return call;
    }
    return switch (call.getKind()) {
      case ITEM -> field(call);
      case EQUALS, NOT_EQUALS, IS_DISTINCT_FROM, IS_NOT_DISTINCT_FROM ->
          call.clone(call.getType(), Lists.transform(operands, keys::key));
      case LESS_THAN, LESS_THAN_OR_EQUAL, GREATER_THAN, GREATER_THAN_OR_EQUAL ->
          call.clone(
              call.getType(),
              List.of(
                  keys.order(operands.get(0), operands.get(1)),
                  builder.makeExactLiteral(BigDecimal.ZERO)));
      default ->
          COMPARE_ELEMENTS.contains(call.getKind()) && !isKeyed(operands.get(0))
              ? overElementKeys(call)
              : call;
    };
  }

  /** Calcite finds a field by name only in a Java object. */
  private RexNode field(RexCall item) {
    RexNode struct = item.getOperands().get(0);
    if (!struct.getType().isStruct()
        || !(item.getOperands().get(1) instanceof RexLiteral key
            && SqlTypeUtil.isString(key.getType()))) {
      return item;
    }
    RexNode field =
        builder.makeFieldAccess(struct, requireNonNull(key.getValueAs(String.class)), false);
    return field.getType().equals(item.getType()) ? field : keys.as(item.getType(), field);
  }

  private static boolean isKeyed(RexNode array) {
    return array instanceof RexCall call && call.getOperator().getName().equals("ELEMENT_KEYS");
  }

  private RexNode overElementKeys(RexCall call) {
    List<RexNode> operands = new ArrayList<>();
    for (RexNode operand : call.getOperands()) {
      boolean isElement = !operands.isEmpty() && SEEK_ELEMENT.contains(call.getKind());
      operands.add(
          isElement
              ? keys.key(operand)
              : operand.getType().getComponentType() != null ? keys.elementKeys(operand) : operand);
    }
    RelDataType type = call.getType();
    if (call.isA(SqlKind.ARRAY_MIN) || call.isA(SqlKind.ARRAY_MAX)) {
      return keys.as(type, call.clone(keys.type(SqlTypeName.ANY, true), operands));
    }
    return type.getComponentType() == null
        ? call.clone(type, operands)
        : keys.elementsAs(type, call.clone(type, operands));
  }

  @Override
  public RexWindow visitWindow(RexWindow original) {
    return new RexShuttle() {
      @Override
      public RexNode visitInputRef(RexInputRef key) {
        return keyed(key);
      }

      @Override
      public RexNode visitFieldAccess(RexFieldAccess key) {
        return keyed(key);
      }

      @Override
      public RexNode visitCall(RexCall key) {
        return keyed(key);
      }
    }.visitWindow(super.visitWindow(original));
  }

  private RexNode keyed(RexNode key) {
    return Keys.lacksOrder(key.getType()) ? keys.key(key) : key;
  }
}
