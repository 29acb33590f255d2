package dev.aragonite.expression;

import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import dev.aragonite.tree.TreePrinter;
import java.util.List;
import org.apache.calcite.sql.type.SqlTypeName;

/**
 * An operand that is part of a call's syntax and has no value: a keyword such as LEADING, a time
 * unit, a type as written, or the name of a character set or a sequence.
 */
public final class SyntaxOperand extends LeafExpression {
  /** The words, in the parser's form. Equal words mean the same, and print as SQL. */
  public interface Words {
    /** Whether the words name nothing that a catalog or a profile could define. */
    boolean meansTheSameEverywhere();
  }

  private final Words words;

  public SyntaxOperand(Origin origin, Words words, Types types) {
    super(
        origin,
        words.meansTheSameEverywhere() ? 0 : NodeKind.OPEN_WORDS.bit(),
        types.of(SqlTypeName.SYMBOL));
    this.words = words;
  }

  public Words words() {
    return words;
  }

  @Override
  protected List<?> arguments() {
    return List.of(words);
  }

  @Override
  public void print(TreePrinter out) {
    out.add(words);
  }
}
