package org.potentia.internal.format.cassandra;

import static org.potentia.internal.model.Messages.quote;

import java.io.IOException;
import java.util.List;
import org.potentia.internal.format.Numbers;
import org.potentia.internal.model.Numbering;

/** The states, actions or observations that a Cassandra file declares, by count or by name. */
final class CassandraSet {
  /** What {@link #select} gives for the wildcard. */
  static final int ALL = -1;

  private final String kind;
  private Numbering named = new Numbering();
  private long size;

  /** An undeclared set, which is empty. */
  CassandraSet(String kind) {
    this.kind = kind;
  }

  /** Reads what follows {@code states:} or its like. */
  void declare(CassandraTokens tokens) throws IOException {
    if (size > 0) {
      throw tokens.fault("the " + kind + "s are declared twice; keep one declaration");
    }
    while (!tokens.atStatement()) {
      String name = tokens.peek();
      if (name.equals(":") || name.equals("*")) {
        throw tokens.unexpected("a name");
      }
      if (named.find(name) >= 0) {
        throw tokens.fault("two " + kind + "s are named " + quote(name) + "; rename one");
      }
      named.number(tokens.next());
    }
    size = names().size();
    if (size == 1 && Numbers.whole(names().getFirst()) >= 0) {
      size = Numbers.whole(names().getFirst());
      named = new Numbering();
    }
    if (size == 0) {
      throw tokens.fault("no " + kind + "s are declared; give a count of at least 1, or names");
    }
    refuseMisleadingNames(tokens);
  }

  /** Members are also addressed by place, so a name that is another place would be ambiguous. */
  private void refuseMisleadingNames(CassandraTokens tokens) {
    for (int i = 0; i < names().size(); i++) {
      long place = Numbers.whole(names().get(i));
      if (place >= 0 && place != i) {
        throw tokens.fault(
            "the %s named %s is number %s in its list; start names with a letter"
                .formatted(kind, quote(names().get(i)), i));
      }
    }
  }

  /** The declared size, which may be past any limit. */
  long size() {
    return size;
  }

  /** The names given; none for a set declared by count. */
  List<String> names() {
    return named.names();
  }

  String name(int member) {
    return names().isEmpty() ? Integer.toString(member) : names().get(member);
  }

  /** The member with this name or place, or -1. */
  int find(String token) {
    long place = Numbers.whole(token);
    long member = place >= 0 ? place : named.find(token);
    return member < size ? (int) member : -1;
  }

  /** Reads a member or the wildcard. */
  int select(CassandraTokens tokens) throws IOException {
    if (tokens.accept("*")) {
      return ALL;
    }
    int member = find(tokens.peek());
    if (member < 0) {
      throw tokens.atEnd()
          ? tokens.unexpected("the " + kind)
          : tokens.fault(unknown(tokens.peek()));
    }
    tokens.next();
    return member;
  }

  String unknown(String token) {
    return "there is no %s %s; use a declared name, or a number from 0 to %s"
        .formatted(kind, quote(token), size - 1);
  }
}
