#include "core/analysis/compare/align.h"
#include "support/made-up-run.h"

/* A program as a list in pre-order. `id` is what an alignment should recover. */
typedef struct {
  guint id;
  guint level;
  const char *type;
  guint tag;  /* 0 for none */
  guint lead; /* lines of other code before it */
  guint body; /* its own lines, after its children */
} Piece;

static Piece *
piece_at (const GArray *program, guint i)
{
  return &g_array_index (program, Piece, i);
}

/* Numbers the lines as a source file would. */
static RsRun *
build (const GArray *program, const char *source, gboolean with_ends)
{
  g_autofree RsIntervalSpec *specs = g_new0 (RsIntervalSpec, program->len);
  guint line = 0;
  guint open = RS_NO_INTERVAL;
  for (guint i = 0; i <= program->len; i++) {
    guint level = i < program->len ? piece_at (program, i)->level : 0;
    for (; open != RS_NO_INTERVAL && piece_at (program, open)->level >= level;
         open = specs[open].parent) {
      line += piece_at (program, open)->body;
      specs[open].end_line = with_ends ? line : 0;
    }
    if (i == program->len)
      break;
    line += 1 + piece_at (program, i)->lead;
    specs[i] = (RsIntervalSpec){ .parent = open,
                                 .type = piece_at (program, i)->type,
                                 .source = source,
                                 .line = line,
                                 .named_by_place = TRUE };
    open = i;
  }

  g_autoptr (RsBuilder) builder = rs_builder_new ("test", "Test");
  rs_builder_set_origin (builder, source, NULL);
  for (guint i = 0; i < program->len; i++) {
    g_autofree char *name = g_strdup_printf ("%s:%u", source, specs[i].line);
    g_autofree char *tag = g_strdup_printf ("%u", piece_at (program, i)->tag);
    specs[i].name = name;
    specs[i].tag = piece_at (program, i)->tag > 0 ? tag : NULL;
    rs_builder_add_interval (builder, &specs[i]);
  }
  return rs_builder_finish (builder, NULL);
}

static Piece
random_piece (GRand *random, guint id, guint level)
{
  static const char *const types[] = { "SEQ", "PAR", "USER" };
  guint type = (guint) g_rand_int_range (random, 0, 3);
  return (Piece){ id,
                  level,
                  types[type],
                  type == 2 ? id : 0,
                  (guint) g_rand_int_range (random, 0, 6),
                  (guint) g_rand_int_range (random, 1, 20) };
}

static GArray *
random_program (GRand *random, guint n, guint deepest)
{
  GArray *program = g_array_new (FALSE, FALSE, sizeof (Piece));
  for (guint i = 0, level = 0; i < n; i++) {
    level =
        i == 0 ? 0 : (guint) g_rand_int_range (random, 1, (gint32) MIN (level + 1, deepest) + 1);
    Piece piece = random_piece (random, i + 1, level);
    g_array_append_val (program, piece);
  }
  return program;
}

static guint
end_of (const GArray *program, guint at)
{
  guint end = at + 1;
  while (end < program->len && piece_at (program, end)->level > piece_at (program, at)->level)
    end++;
  return end;
}

/* Inserts a loop, deletes one with all it holds, or adds lines. */
static void
edit (GRand *random, GArray *program, guint new_id)
{
  if (program->len < 2)
    return;
  guint at = (guint) g_rand_int_range (random, 1, (gint32) program->len);
  guint end = end_of (program, at);
  Piece piece = random_piece (random, new_id, piece_at (program, at)->level);
  gint32 kind = g_rand_int_range (random, 0, 3);
  if (kind == 0)
    g_array_insert_val (program, at, piece);
  else if (kind == 1)
    g_array_remove_range (program, at, end - at);
  else
    piece_at (program, at)->lead += piece.body;
}

/* Wraps one or two siblings in a new parent, takes a parent away, or gives one another tag. */
static void
restructure (GRand *random, GArray *program, guint new_id)
{
  guint at = (guint) g_rand_int_range (random, 1, (gint32) program->len);
  guint end = end_of (program, at);
  guint level = piece_at (program, at)->level;
  if (end > at + 1 && piece_at (program, at)->tag > 0 && g_rand_boolean (random)) {
    piece_at (program, at)->tag = new_id;
  } else if (end > at + 1 && g_rand_boolean (random)) {
    for (guint i = at; i < end; i++)
      piece_at (program, i)->level--;
    g_array_remove_index (program, at);
  } else {
    if (end < program->len && piece_at (program, end)->level == level && g_rand_boolean (random))
      end = end_of (program, end);
    for (guint i = at; i < end; i++)
      piece_at (program, i)->level++;
    Piece parent = random_piece (random, new_id, level);
    g_array_insert_val (program, at, parent);
  }
}

static void
assert_well_formed (const RsAlignment *alignment, RsRun *const *runs)
{
  g_assert_cmpuint (alignment->tree->nodes[0].end, ==, alignment->tree->n_nodes);
  for (guint row = 1; row < alignment->tree->n_nodes; row++) {
    const RsTreeNode *parent = &alignment->tree->nodes[alignment->tree->nodes[row].parent];
    g_assert_cmpuint (alignment->tree->nodes[row].parent, <, row);
    g_assert_cmpuint (alignment->tree->nodes[row].end, <=, parent->end);
    g_assert_cmpuint (alignment->tree->nodes[row].depth, ==, parent->depth + 1);
  }
  for (guint run = 0; run < alignment->n_runs; run++) {
    for (guint i = 1; i < runs[run]->n_intervals; i++) {
      guint row = rs_alignment_row (alignment, run, i);
      g_assert_cmpuint (rs_alignment_interval (alignment, row, run), ==, i);
      guint above = alignment->tree->nodes[row].parent;
      for (; rs_alignment_interval (alignment, above, run) == RS_NO_INTERVAL;
           above = alignment->tree->nodes[above].parent)
        g_assert_true (rs_alignment_reaches (alignment, above, run));
      g_assert_cmpuint (above, ==,
                        rs_alignment_row (alignment, run, runs[run]->intervals[i].parent));
    }
  }
}

typedef struct {
  guint right, wrong, missed;
} Score;

static void
score (const GArray *before, const GArray *after, const char *new_source, gboolean with_ends,
       Score *total)
{
  g_autoptr (RsRun) old = build (before, "a.f", with_ends);
  g_autoptr (RsRun) new = build (after, new_source, with_ends);
  RsRun *runs[] = { old, new };
  g_autoptr (RsAlignment) alignment = rs_alignment_new (runs, 2, 0, NULL);
  assert_well_formed (alignment, runs);
  for (guint i = 0; i < after->len; i++) {
    guint partner = rs_alignment_interval (alignment, rs_alignment_row (alignment, 1, i), 0);
    guint id = piece_at (after, i)->id;
    if (partner == RS_NO_INTERVAL)
      total->missed += id <= before->len;
    else if (piece_at (before, partner)->id == id)
      total->right++;
    else
      total->wrong++;
  }
}

/* Not every trial can succeed: replacing a loop with a similar one looks like editing it. */
static void
test_random_edits (gconstpointer with_ends)
{
  g_autoptr (GRand) random = g_rand_new_with_seed ((guint32) g_test_rand_int ());
  Score total = { 0 };
  guint n_recovered = 0;
  const guint n_trials = 1000;
  for (guint trial = 0; trial < n_trials; trial++) {
    g_autoptr (GArray) before = random_program (random, 60, 4);
    g_autoptr (GArray) after = g_array_copy (before);
    piece_at (after, 0)->lead += trial % 7;
    for (guint i = 0; i < trial % 5; i++)
      edit (random, after, 1000 + i);
    guint faults = total.wrong + total.missed;
    score (before, after, trial % 2 ? "a.f" : "renamed.f", with_ends != NULL, &total);
    n_recovered += total.wrong + total.missed == faults;
  }
  g_test_message ("%u right, %u wrong, %u missed; %u trials without a fault", total.right,
                  total.wrong, total.missed, n_recovered);
  g_assert_cmpfloat (n_recovered, >=, (with_ends != NULL ? 0.96 : 0.85) * n_trials);
  g_assert_cmpuint (total.wrong, <=, total.right / (with_ends != NULL ? 1000 : 250));
}

/* With `all_tagged` every piece has a name of its own, as the functions of a profile do. */
static void
test_random_moves (gconstpointer all_tagged)
{
  g_autoptr (GRand) random = g_rand_new_with_seed ((guint32) g_test_rand_int ());
  Score total = { 0 };
  guint n_recovered = 0;
  const guint n_trials = 1000;
  for (guint trial = 0; trial < n_trials; trial++) {
    g_autoptr (GArray) before = random_program (random, 60, 4);
    for (guint i = 0; all_tagged != NULL && i < before->len; i++)
      piece_at (before, i)->tag = piece_at (before, i)->id;
    g_autoptr (GArray) after = g_array_copy (before);
    for (guint i = 0; i <= trial % 3; i++)
      restructure (random, after, 1000 + i);
    if (trial % 2 == 0)
      edit (random, after, 2000);
    guint faults = total.wrong + total.missed;
    score (before, after, "a.f", TRUE, &total);
    n_recovered += total.wrong + total.missed == faults;
  }
  g_test_message ("%u right, %u wrong, %u missed; %u trials without a fault", total.right,
                  total.wrong, total.missed, n_recovered);
  g_assert_cmpfloat (n_recovered, >=, (all_tagged != NULL ? 0.96 : 0.86) * n_trials);
  g_assert_cmpuint (total.wrong, <=, total.right / 500);
}

/* "a(b c) d" is a root that calls a, which calls b and c, and then d. */
static RsRun *
calls (const char *text)
{
  static const char letters[] = "a\0b\0c\0d\0e\0f\0g\0h";
  RsExactInterval intervals[16] = { { .name = "main" } };
  guint n = 1;
  for (guint parent = 0; *text != '\0'; text++) {
    if (g_ascii_isalpha (*text))
      intervals[n++] =
          (RsExactInterval){ .parent = parent, .name = &letters[(gsize) (*text - 'a') * 2] };
    parent = *text == '(' ? n - 1 : *text == ')' ? intervals[parent].parent : parent;
  }
  return rs_exact_run (1, intervals);
}

/* Each row is written as its names in the runs, with a dot where a run lacks it. */
static void
test_moved_calls (void)
{
  static const struct {
    const char *runs[4];
    const char *rows;
  } cases[] = {
    { { "a(b c)", "d(b c)" }, "ad bb cc" },
    { { "a(b(c d))", "e(f(c d))" }, "ae bf cc dd" },
    { { "a b", "c(a b)" }, ".c aa bb" },
    { { "a(b)", "c(d(a(b)))" }, ".c .d aa bb" },
    { { "c(d(a b)) e", "a b e" }, "c. d. aa bb ee" },
    { { "a b", "c(a b)", "a b(d)", "e(a b)" }, ".c.e aaaa bbbb ..d." },
    /* Either of two could be the new name. */
    { { "a(b c)", "d(b c) e(b c)" }, "a. b. c. .d .b .c .e .b .c" },
    /* Both functions are in both runs. */
    { { "a(b c) e(d)", "d(b c) e(a)" }, "a. b. c. .d .b .c ee d. .a" },
    /* They only share a function that others call too. */
    { { "a(h) b(h)", "c(h) b(h)" }, "a. h. .c .h bb hh" },
    /* Nearly all of it is new. */
    { { "h", "a(b c d h)" }, "h. .a .b .c .d .h" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GPtrArray) runs = g_ptr_array_new_with_free_func ((GDestroyNotify) rs_run_unref);
    while (runs->len < G_N_ELEMENTS (cases[i].runs) && cases[i].runs[runs->len] != NULL)
      g_ptr_array_add (runs, calls (cases[i].runs[runs->len]));
    RsRun **all = (RsRun **) runs->pdata;
    g_autoptr (RsAlignment) alignment = rs_alignment_new (all, runs->len, 0, NULL);
    assert_well_formed (alignment, all);
    g_autoptr (GString) rows = g_string_new (NULL);
    for (guint row = 1; row < alignment->tree->n_nodes; row++) {
      for (guint run = 0; run < runs->len; run++) {
        guint interval = rs_alignment_interval (alignment, row, run);
        g_string_append (rows,
                         interval != RS_NO_INTERVAL ? all[run]->intervals[interval].name : ".");
      }
      g_string_append_c (rows, ' ');
    }
    g_assert_cmpstr (g_strchomp (rows->str), ==, cases[i].rows);
  }
}

static void
test_many_siblings (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed ((guint32) g_test_rand_int ());
  g_autoptr (GArray) before = random_program (random, 100000, 1);
  for (guint i = 1; i < before->len; i++)
    *piece_at (before, i) = (Piece){ i + 1, 1, "PAR", 0, 0, piece_at (before, i)->body };
  g_autoptr (GArray) after = g_array_copy (before);
  for (guint i = 0; i < 300; i++)
    edit (random, after, 200000 + i);
  Score total = { 0 };
  score (before, after, "a.f", TRUE, &total);
  g_assert_cmpuint (total.right, >, 99700);
  g_assert_cmpuint (total.wrong, <, 30);
}

static GArray *
leaves (guint shift, const guint *bodies, guint n)
{
  GArray *program = g_array_new (FALSE, FALSE, sizeof (Piece));
  g_array_append_vals (program, &(Piece){ 1, 0, "PROGRAM", 0, 0, 1 }, 1);
  for (guint i = 0; i < n; i++)
    g_array_append_vals (program, &(Piece){ i + 2, 1, "PAR", 0, i == 0 ? shift : 0, bodies[i] }, 1);
  return program;
}

static void
test_shift_onto_the_next_loop (void)
{
  const guint bodies[] = { 9, 9, 9, 9 };
  g_autoptr (GArray) before = leaves (0, bodies, 4);
  g_autoptr (GArray) after = leaves (10, bodies, 4);
  for (int with_ends = FALSE; with_ends <= TRUE; with_ends++) {
    Score total = { 0 };
    score (before, after, "a.f", with_ends, &total);
    g_assert_cmpuint (total.right, ==, 5);
  }
}

static void
test_no_guess_between_twins (void)
{
  const guint bodies[] = { 4, 4 };
  g_autoptr (GArray) before = leaves (0, bodies, 1);
  g_autoptr (GArray) after = leaves (0, bodies, 2);
  Score total = { 0 };
  score (before, after, "a.f", TRUE, &total);
  g_assert_cmpuint (total.right, ==, 1);
  g_assert_cmpuint (total.wrong, ==, 0);
}

static void
test_names_and_paths (void)
{
  g_autoptr (RsRun) a =
      rs_exact_run (1, (const RsExactInterval[]){ { .name = "main" },
                                                  { .parent = 0, .name = "read" },
                                                  { .parent = 0, .name = "solve" },
                                                  { .parent = 2, .name = "send" },
                                                  { 0 } });
  g_autoptr (RsRun) b =
      rs_exact_run (2, (const RsExactInterval[]){ { .name = "other" },
                                                  { .parent = 0, .name = "solve()" },
                                                  { .parent = 0, .name = "read" },
                                                  { .parent = 2, .name = "send" },
                                                  { 0 } });
  RsRun *runs[] = { a, b };
  g_autoptr (RsAlignment) alignment = rs_alignment_new (runs, 2, 0, NULL);
  assert_well_formed (alignment, runs);
  g_assert_cmpuint (alignment->tree->n_nodes, ==, 5);
  g_assert_cmpuint (rs_alignment_row (alignment, 0, 1), ==, rs_alignment_row (alignment, 1, 2));
  g_assert_cmpuint (rs_alignment_row (alignment, 0, 2), ==, rs_alignment_row (alignment, 1, 1));
}

static void
test_many_runs (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed ((guint32) g_test_rand_int ());
  g_autoptr (GArray) first = random_program (random, 30, 3);
  g_autoptr (GPtrArray) runs = g_ptr_array_new_with_free_func ((GDestroyNotify) rs_run_unref);
  for (guint i = 0; i < 500; i++) {
    g_autoptr (GArray) program = g_array_copy (first);
    if (i % 10 != 0)
      (i % 2 ? edit : restructure) (random, program, 100 + i);
    g_ptr_array_add (runs, build (program, "a.f", TRUE));
  }
  g_autoptr (RsAlignment) alignment =
      rs_alignment_new ((RsRun **) runs->pdata, runs->len, 250, NULL);
  assert_well_formed (alignment, (RsRun **) runs->pdata);
  for (guint i = 0; i < first->len; i++)
    g_assert_cmpuint (rs_alignment_row (alignment, 490, i), ==, rs_alignment_row (alignment, 0, i));
}

static void
test_deep (void)
{
  g_autoptr (GArray) before = g_array_new (FALSE, FALSE, sizeof (Piece));
  /* Were all alike, losing the innermost loop would be the same as losing the outermost. */
  for (guint i = 0; i <= RS_MAX_DEPTH; i++)
    g_array_append_vals (before, &(Piece){ i + 1, i, "SEQ", 0, 0, i < RS_MAX_DEPTH ? 1 : 50 }, 1);
  g_autoptr (GArray) after = g_array_copy (before);
  g_array_set_size (after, RS_MAX_DEPTH);
  Score total = { 0 };
  score (before, after, "a.f", TRUE, &total);
  g_assert_cmpuint (total.right, ==, RS_MAX_DEPTH);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/align/random-edits", "", test_random_edits);
  g_test_add_data_func ("/align/random-edits-without-end-lines", NULL, test_random_edits);
  g_test_add_data_func ("/align/random-moves-of-loops", NULL, test_random_moves);
  g_test_add_data_func ("/align/random-moves-of-functions", "", test_random_moves);
  g_test_add_func ("/align/moved-calls", test_moved_calls);
  g_test_add_func ("/align/many-siblings", test_many_siblings);
  g_test_add_func ("/align/shift-onto-the-next-loop", test_shift_onto_the_next_loop);
  g_test_add_func ("/align/no-guess-between-twins", test_no_guess_between_twins);
  g_test_add_func ("/align/names-and-paths", test_names_and_paths);
  g_test_add_func ("/align/many-runs", test_many_runs);
  g_test_add_func ("/align/deep", test_deep);
  return g_test_run ();
}
