package dev.aragonite.calcite.typing;

import dev.aragonite.expression.SyntaxOperand;
import dev.aragonite.expression.Types;
import dev.aragonite.tree.Origin;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCallBinding;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/** Reads what an operator did to its operands out of the call that it typed. */
final class RecipeReader {
  private final Shim shim;
  private final ShimOperands operands;
  private final Types types;

  RecipeReader(Shim shim, ShimOperands operands, Types types) {
    this.shim = shim;
    this.operands = operands;
    this.types = types;
  }

  /** The operands of a typed call, in the order of the function's parameters. */
  List<OperandRecipe> operandsOf(SqlCall call) {
    List<SqlNode> nodes = new SqlCallBinding(shim, shim.scope(), call).operands();
    // A function that was given an operand of type ANY says here what it wants instead.
    List<RelDataType> wanted = shim.getValidatedOperandTypes(call);
    List<OperandRecipe> recipes = new ArrayList<>();
    for (int i = 0; i < nodes.size(); i++) {
      OperandRecipe recipe = read(nodes.get(i));
      if (wanted != null && i < wanted.size() && needsCast(nodes.get(i), wanted.get(i))) {
        boolean nullable = shim.deriveType(shim.scope(), nodes.get(i)).isNullable();
        recipe =
            new OperandRecipe.Converted(recipe, types.withNullability(wanted.get(i), nullable));
      }
      recipes.add(recipe);
    }
    return recipes;
  }

  private boolean needsCast(SqlNode node, RelDataType wanted) {
    return node.getKind() != SqlKind.DEFAULT
        && shim.deriveType(shim.scope(), node).getSqlTypeName() == SqlTypeName.ANY
        && wanted.getSqlTypeName() != SqlTypeName.ANY
        && wanted.getSqlTypeName() != SqlTypeName.UNKNOWN;
  }

  OperandRecipe read(@Nullable SqlNode node) {
    if (node == null) {
      return new OperandRecipe.Added(new SyntaxOperand(Origin.NONE, ParsedWords.ABSENT, types));
    }
    int position = operands.positionOf(node);
    if (position >= 0) {
      OperandRecipe written = new OperandRecipe.Written(position);
      boolean wasUntyped = node instanceof SqlDynamicParam || SqlUtil.isNullLiteral(node, false);
      RelDataType inferred = wasUntyped ? shim.getValidatedNodeTypeIfKnown(node) : null;
      return inferred == null || inferred.getSqlTypeName() == SqlTypeName.NULL
          ? written
          : new OperandRecipe.Converted(written, inferred);
    } else if (node instanceof SqlLiteral literal) {
      return new OperandRecipe.Added(SqlLiterals.read(literal, Origin.NONE, types));
    } else if (node instanceof SqlCall call && call.getKind() == SqlKind.CAST) {
      return new OperandRecipe.Converted(read(call.operand(0)), targetOf(call));
    } else if (node instanceof SqlCall call && call.getKind() != SqlKind.DEFAULT) {
      OperandRecipe nested =
          new OperandRecipe.Nested(
              call.getOperator(), call.getOperandList().stream().map(this::read).toList());
      // The type of a constructor that was written is stale if its elements were given casts.
      RelDataType claimed =
          operands.isWritten(call) ? null : shim.getValidatedNodeTypeIfKnown(call);
      return claimed == null ? nested : new OperandRecipe.Converted(nested, claimed);
    }
    return new OperandRecipe.Added(new SyntaxOperand(Origin.NONE, ParsedWords.of(node), types));
  }

  private RelDataType targetOf(SqlCall cast) {
    RelDataType known = shim.getValidatedNodeTypeIfKnown(cast);
    if (known != null) {
      return known;
    }
    RelDataType source = shim.deriveType(shim.scope(), cast.operand(0));
    RelDataType target = shim.deriveType(shim.scope(), cast.operand(1));
    // ARRAY_APPEND and its kin cast an array to the type that they want for its elements.
    if (SqlTypeUtil.isArray(source) && !SqlTypeUtil.isCollection(target)) {
      RelDataType array = types.factory().createArrayType(target, -1);
      shim.setValidatedNodeType(cast, types.withNullability(array, source.isNullable()));
    }
    return shim.deriveType(shim.scope(), cast);
  }
}
