package dev.aragonite.analysis.rules.from;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.analysis.rules.write.ExtensionTarget;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Expression;
import dev.aragonite.plan.ErrorPlan;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.RelationLeaf;
import dev.aragonite.plan.unresolved.UnresolvedExtension;
import dev.aragonite.tree.NodeKind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rel.type.RelDataTypeFieldImpl;
import org.apache.calcite.util.Util;

/**
 * Asks an extensible table for the columns that EXTEND adds.
 *
 * <pre>
 * UnresolvedExtension [NULL:INTEGER AS extra]
 * +- TableScan t [a#1]                          =>   TableScan t [a#2, extra#3]
 * </pre>
 */
public final class ResolveExtendedColumns extends AnalyzerRule<UnresolvedExtension> {
  public ResolveExtendedColumns() {
    super(UnresolvedExtension.class);
  }

  @Override
  protected LogicalPlan apply(UnresolvedExtension extension, AnalysisContext context) {
    if (!extension.expressionsResolved()) {
      return extension;
    } else if (extension.contains(NodeKind.ERROR)) {
      return ErrorPlan.replacing(extension, null);
    }
    ExtensionTarget target =
        extension.child() instanceof RelationLeaf relation
            ? ExtensionTarget.of(relation, context)
            : null;
    if (target == null) {
      String name =
          extension.child() instanceof RelationLeaf relation
              ? Util.last(relation.name())
              : extension.child().nodeName();
      return context.reject(extension, ErrorClass.WRONG_KIND_OF_TABLE, name, "cannot be extended");
    }

    List<RelDataTypeField> fields = new ArrayList<>();
    Set<String> names = new HashSet<>();
    for (Expression expression : extension.expressions()) {
      Alias column = (Alias) expression;
      RelDataType type =
          context.types().withNullability(column.dataType(), extension.isNullable(fields.size()));
      RelDataTypeField declared = target.declared(column.name());
      if (!names.add(context.resolver().key(column.name()))) {
        return context.reject(
            extension,
            ErrorClass.DUPLICATE_COLUMN_NAME.at(column.origin(), column.name(), "EXTEND"));
      } else if (declared != null && !declared.getType().equals(type)) {
        return context.reject(
            extension,
            ErrorClass.TYPE_MISMATCH.at(
                column.origin(),
                "Column '"
                    + column.name()
                    + "' is "
                    + declared.getType().getFullTypeString()
                    + " in the table, not "
                    + type.getFullTypeString()));
      }
      fields.add(new RelDataTypeFieldImpl(column.name(), target.offset() + fields.size(), type));
    }
    return target.with(fields);
  }
}
