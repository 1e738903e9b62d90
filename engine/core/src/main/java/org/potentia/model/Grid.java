package org.potentia.model;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.potentia.internal.model.Limits;

/**
 * Where a gridworld's states lie. They are numbered row by row from the top left, and named {@code
 * (row, col)}. Immutable. {@link Model#of(Grid)} adds the dynamics.
 */
public final class Grid implements Serializable {
  /** What {@link #state} gives for a wall. */
  public static final int WALL = -1;

  /** Each cell has a character and a state, and each state a row and a column. */
  static final int BYTES_PER_CELL = 4 * Integer.BYTES;

  private final Alphabet alphabet;

  /** The alphabet's codes. Rows keep their own lengths, so memory follows the drawing's size. */
  private final int[][] characters;

  private final int[][] states;
  private final int[] rows;
  private final int[] columns;
  private final int width;
  private final int[] walls;
  private final int[] terminal;
  private final int[] water;
  private final GridOptions options;

  private Grid(
      Alphabet alphabet,
      int[][] characters,
      String usualWalls,
      String usualTerminal,
      String water,
      GridOptions options) {
    this.characters = characters;
    this.alphabet = alphabet;
    this.water = alphabet.encode(water);
    this.options = options;
    // What the user says of a character outranks what the format does.
    terminal = alphabet.encode(Objects.requireNonNullElse(options.terminal(), usualTerminal));
    walls =
        Arrays.stream(alphabet.encode(Objects.requireNonNullElse(options.walls(), usualWalls)))
            .filter(c -> options.terminal() == null || !contains(terminal, c))
            .toArray();
    states = new int[characters.length][];
    int count = 0;
    int widest = 0;
    for (int row = 0; row < states.length; row++) {
      states[row] = new int[characters[row].length];
      widest = Math.max(widest, states[row].length);
      for (int column = 0; column < states[row].length; column++) {
        states[row][column] = contains(walls, characters[row][column]) ? WALL : count++;
      }
    }
    if (count == 0) {
      throw new BadInputException(
          "the grid has no cells; draw one with a character that is not a wall");
    }
    GridDynamics.checkSize(count, options);
    width = widest;
    rows = new int[count];
    columns = new int[count];
    locateStates();
  }

  private static boolean contains(int[] characters, int wanted) {
    for (int character : characters) {
      if (character == wanted) {
        return true;
      }
    }
    return false;
  }

  private void locateStates() {
    for (int row = 0; row < states.length; row++) {
      for (int column = 0; column < states[row].length; column++) {
        if (states[row][column] != WALL) {
          rows[states[row][column]] = row;
          columns[states[row][column]] = column;
        }
      }
    }
  }

  /**
   * Refuses a drawing of so many characters, before it is read, if the heap could not even hold it.
   *
   * @throws BadInputException with the size needed if few are walls
   */
  public static void checkDrawingSize(long characters, GridOptions options) {
    if (!Limits.fits((2.0 * Integer.BYTES + 1) * (double) characters)) {
      throw Limits.pastHeap(GridDynamics.openBytes((double) characters, options));
    }
  }

  /** A grid with no walls. */
  public static Grid open(int height, int width, GridOptions options) {
    GridDynamics.checkSize((double) new GridSize(height, width).cells(), options);
    int[] row = new int[width];
    Arrays.fill(row, '.');
    int[][] characters = new int[height][];
    Arrays.fill(characters, row);
    return new Grid(new Alphabet(), characters, "#", "", "", options);
  }

  /**
   * A grid with a character for each cell. Unless the options say otherwise, {@code #} is a wall,
   * or {@code w} where there is no {@code #}; and in a FrozenLake map, {@code H} and {@code G}
   * absorb. Short lines end in walls.
   */
  public static Grid drawn(List<String> lines, GridOptions options) {
    String terminal = isFrozenLake(lines) ? "HGhg" : "";
    return of(lines, usualWalls(lines), terminal, "", options);
  }

  /** The drawing's wall character where the options name none. */
  public static String usualWalls(List<String> lines) {
    return lines.stream().anyMatch(line -> line.contains("#")) ? "#" : "w";
  }

  /** Whether the drawing has only the characters {@code SFHG}, in capitals or not. */
  public static boolean isFrozenLake(List<String> lines) {
    return Stream.of("SFHG", "sfhg")
        .anyMatch(
            lake -> lines.stream().allMatch(l -> l.chars().allMatch(c -> lake.indexOf(c) >= 0)));
  }

  /** A MovingAI terrain: {@code @OT} are walls, and {@code W} is entered only from {@code W}. */
  public static Grid terrain(List<String> lines, GridOptions options) {
    return of(lines, "@OT", "", "W", options);
  }

  private static Grid of(
      List<String> lines, String walls, String terminal, String water, GridOptions options) {
    var alphabet = new Alphabet();
    int[][] characters = lines.stream().map(alphabet::encode).toArray(int[][]::new);
    return new Grid(alphabet, characters, walls, terminal, water, options);
  }

  public GridOptions options() {
    return options;
  }

  public int height() {
    return states.length;
  }

  public int width() {
    return width;
  }

  public int stateCount() {
    return rows.length;
  }

  /** The cell's state, or {@link #WALL} for a wall or a place outside the grid. */
  public int state(int row, int column) {
    return isDrawn(row, column) ? states[row][column] : WALL;
  }

  public int row(int state) {
    return rows[state];
  }

  public int column(int state) {
    return columns[state];
  }

  /** The character (a grapheme cluster) drawn at the place; {@code #} past the end of a line. */
  public String character(int row, int column) {
    return isDrawn(row, column) ? alphabet.decode(characters[row][column]) : "#";
  }

  /** Whether the state absorbs because of its character. */
  public boolean isTerminal(int state) {
    return isOneOf(terminal, state);
  }

  /** What each character of the drawing became, in the order of their code points. */
  public List<Symbol> legend() {
    var counts = new Int2IntOpenHashMap();
    for (int[] row : characters) {
      for (int character : row) {
        counts.addTo(character, 1);
      }
    }
    return Arrays.stream(counts.keySet().toIntArray())
        .sorted()
        .mapToObj(c -> new Symbol(alphabet.decode(c), role(c), counts.get(c)))
        .toList();
  }

  private Role role(int character) {
    if (contains(walls, character)) {
      return Role.WALL;
    }
    if (contains(terminal, character)) {
      return Role.ABSORBING;
    }
    return contains(water, character) ? Role.WATER : Role.CELL;
  }

  /** What a character can become. */
  public enum Role {
    WALL,
    CELL,
    ABSORBING,
    /** A cell that is entered only from another such. */
    WATER
  }

  /** A character, what it became, and how often it is drawn. */
  public record Symbol(String character, Role role, int count) {}

  /** The state to which the move leads, or {@link #WALL} if it is blocked. */
  int destination(int state, Move move) {
    if (move.isDiagonal()
        && (step(state, move.rowStep, 0) == WALL || step(state, 0, move.columnStep) == WALL)) {
      return WALL;
    }
    return step(state, move.rowStep, move.columnStep);
  }

  /** The grid's one variable. */
  Variable position() {
    int[] all = IntStream.range(0, stateCount()).toArray();
    return Variable.of(
        "agent",
        Arrays.stream(all).mapToObj(s -> Variable.cell(rows[s], columns[s])).toList(),
        all);
  }

  Names stateNames() {
    return new CellNames();
  }

  private int step(int state, int down, int right) {
    int row = rows[state] + down;
    int column = columns[state] + right;
    int next =
        options.wrap()
            ? state(Math.floorMod(row, height()), Math.floorMod(column, width))
            : state(row, column);
    return next != WALL && isOneOf(water, next) && !isOneOf(water, state) ? WALL : next;
  }

  private boolean isOneOf(int[] kinds, int state) {
    return kinds.length > 0 && contains(kinds, characters[rows[state]][columns[state]]);
  }

  private boolean isDrawn(int row, int column) {
    return row >= 0 && row < states.length && column >= 0 && column < states[row].length;
  }

  /** Names made when read: a million strings would outweigh the grid. */
  private final class CellNames extends Names {
    @Override
    int find(String name) {
      int comma = name.indexOf(", ");
      if (comma < 1 || !name.endsWith(")")) {
        return -1;
      }
      int row = number(name.substring(1, comma));
      int column = number(name.substring(comma + 2, name.length() - 1));
      return confirmed(state(row, column), name);
    }

    @Override
    public String get(int state) {
      return "(" + rows[state] + ", " + columns[state] + ")";
    }

    @Override
    public int size() {
      return rows.length;
    }
  }
}
