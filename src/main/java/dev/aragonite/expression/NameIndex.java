package dev.aragonite.expression;

import dev.aragonite.tree.FixedList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The positions of names in a list, with and without regard to case. */
public final class NameIndex {
  /** Stands for no position, and for the place before the first. */
  public static final int NONE = -1;

  /** Below this size a scan is faster than building a table. */
  private static final int SMALL = 8;

  private final String[] names;

  /** The names as they are most likely to be asked for; equal strings compare fastest. */
  private final String[] keys;

  /** Built on first use; a race only builds it twice. */
  private @Nullable Table table;

  /** Chains of positions, in rising order, by the hashes of their names. */
  private static final class Table {
    final int[] firsts;
    final int[] nexts;
    final int[] hashes;

    Table(String[] names) {
      firsts = new int[Integer.highestOneBit(names.length + 1) * 4];
      nexts = new int[names.length];
      hashes = new int[names.length];
      Arrays.fill(firsts, NONE);
      for (int i = names.length - 1; i >= 0; i--) {
        hashes[i] = Resolver.hash(names[i]);
        nexts[i] = firsts[slot(hashes[i])];
        firsts[slot(hashes[i])] = i;
      }
    }

    int slot(int hash) {
      return (hash ^ hash >>> 16) & (firsts.length - 1);
    }
  }

  public NameIndex(List<String> names) {
    this(names.toArray(new String[0]));
  }

  private NameIndex(String[] names) {
    this(names, names, null);
  }

  private NameIndex(String[] names, String[] keys, @Nullable Table table) {
    this.names = names;
    this.keys = keys;
    this.table = table;
  }

  /** The index of the columns' names. */
  public static NameIndex of(List<? extends NamedExpression> columns) {
    String[] names = new String[columns.size()];
    for (int i = 0; i < names.length; i++) {
      names[i] = columns.get(i).name();
    }
    return new NameIndex(names);
  }

  /** An index that many statements will use, which is worth a table however small it is. */
  static NameIndex lasting(List<String> names) {
    String[] given = names.toArray(new String[0]);
    String[] keys = names.stream().map(Resolver.CASE_INSENSITIVE::key).toArray(String[]::new);
    return new NameIndex(given, keys, new Table(given));
  }

  public List<String> names() {
    return FixedList.wrap(names);
  }

  /** Each position that has the name. */
  public int[] find(String name, Resolver resolver) {
    int hash = Resolver.hash(name);
    int count = 0;
    for (int i = next(name, hash, resolver, NONE); i != NONE; i = next(name, hash, resolver, i)) {
      count++;
    }
    int[] positions = new int[count];
    for (int i = 0; i < count; i++) {
      positions[i] = next(name, hash, resolver, i == 0 ? NONE : positions[i - 1]);
    }
    return positions;
  }

  /**
   * The next position that has the name, or {@link #NONE}.
   *
   * @param hash the name's {@link Resolver#hash}
   * @param after the position that was found last, or {@link #NONE}
   */
  public int next(String name, int hash, Resolver resolver, int after) {
    Table chains = table;
    if (chains == null) {
      if (names.length <= SMALL) {
        return scan(name, resolver, after);
      }
      chains = new Table(names);
      table = chains;
    }
    int position = after == NONE ? chains.firsts[chains.slot(hash)] : chains.nexts[after];
    while (position != NONE
        && !(chains.hashes[position] == hash && has(position, name, resolver))) {
      position = chains.nexts[position];
    }
    return position;
  }

  private boolean has(int position, String name, Resolver resolver) {
    return (resolver == Resolver.CASE_INSENSITIVE && keys[position].equals(name))
        || resolver.matches(names[position], name);
  }

  private int scan(String name, Resolver resolver, int after) {
    for (int i = after + 1; i < names.length; i++) {
      if (resolver.matches(names[i], name)) {
        return i;
      }
    }
    return NONE;
  }
}
