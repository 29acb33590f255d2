package dev.aragonite.calcite.typing;

import com.google.common.base.Suppliers;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Implementation;
import dev.aragonite.expression.InputRow;
import dev.aragonite.expression.Types;
import dev.aragonite.tree.Caches;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The part of the memo for one configuration and type system. */
final class TypingScope implements Implementation {
  private static final int MOST_ANSWERS = 16_384;

  private final TypingMemo memo;
  private final Map<MemoKey, Object> answers = Caches.bounded(MOST_ANSWERS);
  private final Map<Object, Overloads> standardFunctions = Caches.bounded(MOST_ANSWERS);
  private final Supplier<Implementation> evaluator;
  private final Supplier<RexLiterals> literals;

  TypingScope(TypingMemo memo, Types types, Function<TypingScope, Implementation> evaluators) {
    this.memo = memo;
    this.evaluator = Suppliers.memoize(() -> evaluators.apply(this));
    this.literals = Suppliers.memoize(() -> new RexLiterals(types.factory()));
  }

  @Nullable Object recall(MemoKey question) {
    Object answer = answers.get(question);
    memo.count(answer != null);
    return answer;
  }

  void remember(MemoKey question, Object answer) {

    answers.put(question, answer);
  }

  int size() {
    return answers.size();
  }

  /** Lookups in the standard operator table, which is the same for every statement. */
  Map<Object, Overloads> standardFunctions() {

    return standardFunctions;
  }

  RexLiterals literals() {
    return literals.get();
  }

  @Override
  public @Nullable Object evaluate(Expression call, InputRow row) {
    return evaluator.get().evaluate(call, row);
  }
}
