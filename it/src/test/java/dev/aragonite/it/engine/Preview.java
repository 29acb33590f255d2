package dev.aragonite.it.engine;

import dev.aragonite.calcite.map.NodeMapper;
import dev.aragonite.calcite.map.RelMapper;
import dev.aragonite.calcite.translate.NodeTranslator;
import dev.aragonite.calcite.translate.Translation;
import dev.aragonite.expression.Expression;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.PassThroughPlan;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.SingleRel;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.jspecify.annotations.Nullable;

/** The engine's own statement: its syntax, its operator and its RelNode. */
final class Preview extends PassThroughPlan {
  static final SqlOperator SYNTAX = new SqlSpecialOperator("PREVIEW", SqlKind.OTHER);

  static final NodeTranslator TRANSLATOR =
      new NodeTranslator() {
        @Override
        public @Nullable LogicalPlan relation(SqlCall node, Translation translation) {
          return node.getOperator() == SYNTAX
              ? new Preview(translation.origin(node), translation.query(node.operand(0)))
              : null;
        }
      };

  static final NodeMapper MAPPER =
      new NodeMapper() {
        @Override
        public @Nullable RelNode operator(LogicalPlan operator, RelMapper mapper) {
          return operator instanceof Preview preview
              ? new PreviewRel(mapper.map(preview.child()))
              : null;
        }
      };

  private Preview(Origin origin, LogicalPlan child) {
    super(origin, List.of(), child, NodeKind.EXTENSION.bit());
  }

  @Override
  protected LogicalPlan copy(List<Expression> newExpressions, LogicalPlan newChild) {
    return new Preview(origin(), newChild);
  }

  private static final class PreviewRel extends SingleRel {
    PreviewRel(RelNode input) {
      super(input.getCluster(), input.getTraitSet(), input);
    }
  }
}
