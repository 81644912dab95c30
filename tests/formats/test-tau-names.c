#include "support/testing.h"

#include "formats/tau/ballast-tau-names-private.h"

static void
test_names_for_people (void)
{
  static const char *const cases[][2] = {
    { "MPI_Init()", "MPI_Init" },
    { "MPI_Isend() [THROTTLED]", "MPI_Isend" },
    { ".TAU application", ".TAU application" },
    { "MPI Collective Sync", "MPI Collective Sync" },
    { "int main(int, char **) C [{main.c} {5,1}-{17,1}]", "main" },
    { "main() int (int, char **)", "main" },
    { "t_vcm *init_vcm(FILE *, real (*)[3]) C [{vcm.c} {50,1}-{96,1}]", "init_vcm" },
    { "real (*get_box(int))[3] C [{box.c} {1,1}-{2,1}]", "get_box" },
    { "unsigned long long hash(const char *)", "hash" },
    { "MODULE_EM::RK_STEP_PREP [{module_em.f90} {16,1}-{100,20}]", "MODULE_EM::RK_STEP_PREP" },
    { "std::vector<int, std::allocator<int> > ns::Grid<double, 3>::cells<true>(int) const &", "ns::Grid::cells" },
    { "void Shape::~Shape() [{shape.cc} {3,1}-{4,1}]", "Shape::~Shape" },
    { "std::ostream &operator<<(std::ostream &, Box<int>) [{io.cc} {1,1}-{2,1}]", "operator<<" },
    { "bool operator< <int>(Box<int>, Box<int>)", "operator<" },
    { "double Vector::operator()(int) const", "Vector::operator()" },
    { "Box::operator unsigned int() const", "Box::operator unsigned int" },
    { "void *operator new[](unsigned long)", "operator new[]" },
    { "auto Key::operator<=>(Key const&)", "Key::operator<=>" },
    { "void (anonymous namespace)::step(int)", "(anonymous namespace)::step" },
    { "run(int)::{lambda(int)#1}::operator()(int) const", "run::{lambda#1}::operator()" },
    { "solve(double*) [clone ._omp_fn.0]", "solve [clone ._omp_fn.0]" },
    { "Loop: void compute(double **) [{m.c} {10,3}-{20,3}]", "Loop: compute" },
    { "[CONTEXT]  int main(int) C [{m.c} {1,1}-{2,1}]", "[CONTEXT] main" },
    { "[SAMPLE] UNRESOLVED /lib/libc.so ADDR 0x3f", "[SAMPLE] UNRESOLVED /lib/libc.so ADDR 0x3f" },
    { "[UNWIND] ADDR 0x40 [@] Box<int>::get(int) [{b.h} {9}]", "[UNWIND] ADDR 0x40 [@] Box::get" },
    { "OpenMP_PARALLEL_REGION: [OPENMP] compute [{m.c} {86}]", "OpenMP_PARALLEL_REGION: [OPENMP] compute" },
    { "for (loop body) [OpenMP location: file:/a b.c <10, 20>]", "for (loop body)" },
    { "int f(int) C [{f.c} {5,1}-{11,1}]   [ <size> = <100> ]", "f [size = 100]" },
    { "void step() [{s.c} {1,1}-{2,1}] [17]", "step [17]" },
    { "addr=<0x7fb5> [{/lib/libG4.so} {0,0}]", "addr=<0x7fb5>" },
    { "Read input()", "Read input" },
    { "Read mesh(part A)", "Read mesh" },
    { "Level<1>", "Level<1>" },
    { "stage(2)", "stage(2)" },
    { "solve (coarse grid)", "solve (coarse grid)" },
    { "while x<3", "while x<3" },
    { "[{only.c} {1}]", "[{only.c} {1}]" },
    { "", "" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (BallastTauName) name = { 0 };

      ballast_tau_name_parse (&name, cases[i][0]);
      g_assert_cmpstr (name.name, ==, cases[i][1]);
    }
}

static void
test_locations (void)
{
  static const struct
  {
    const char *name;
    const char *file;
    guint line;
    guint last_line;
  } cases[] = {
    { "f [{dir/a b.c} {5,1}-{17,1}] [THROTTLED]", "dir/a b.c", 5, 17 },
    { "f [{a.c} {5,1}]", "a.c", 5, 0 },
    { "f [{a.c} {99}]", "a.c", 99, 0 },
    { "f [{/x/a.py}{12}]", "/x/a.py", 12, 0 },
    { "f [{a.c}]", "a.c", 0, 0 },
    { "f [{} {0,0}]", NULL, 0, 0 },
    { "f [{a.c} {-1}]", "a.c", 0, 0 },
    { "for [OpenMP location: file:/x/a.c <10, 20>]", "/x/a.c", 10, 20 },
    { "f [{a.c", NULL, 0, 0 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (BallastTauName) name = { 0 };

      ballast_tau_name_parse (&name, cases[i].name);
      g_assert_cmpstr (name.file, ==, cases[i].file);
      g_assert_cmpuint (name.line, ==, cases[i].line);
      g_assert_cmpuint (name.last_line, ==, cases[i].last_line);
    }
}

static void
test_any_text_has_a_name (void)
{
  static const char *const pieces[] = { "(",
                                        ")",
                                        "<",
                                        ">",
                                        "[{",
                                        "}]",
                                        "} {",
                                        " ",
                                        "operator",
                                        "f",
                                        ":",
                                        "::",
                                        " [@] ",
                                        "é",
                                        "[ <",
                                        "> = <",
                                        "> ]",
                                        "-",
                                        "[OpenMP location: file:" };
  g_autoptr (GRand) rand = g_rand_new_with_seed (5);

  for (guint i = 0; i < 20000; i++)
    {
      g_autoptr (GString) text = g_string_new (i % 2 ? "x" : "(");
      g_auto (BallastTauName) name = { 0 };

      for (int n = g_rand_int_range (rand, 0, 9); n > 0; n--)
        g_string_append (text, pieces[g_rand_int_range (rand, 0, G_N_ELEMENTS (pieces))]);
      ballast_tau_name_parse (&name, text->str);
      g_assert_cmpstr (name.name, !=, "");
      g_assert_true (g_utf8_validate (name.name, -1, NULL));
    }
}

static void
test_units_follow_from_names (void)
{
  static const char *const names[] = {
    "TIME", "P_WALL_CLOCK_TIME", "Time", "PAPI_FP_INS", "cpu/cycles/", "(PAPI_FP_INS / TIME)", "PAPI_L1_DCM/PAPI_FP_INS"
  };
  static const char *const units[] = { "us", "us", "us", "count", "count", "", "" };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      BallastCombine combine = BALLAST_COMBINE_SUM;

      g_assert_cmpstr (ballast_tau_metric_guess_unit (names[i], names, G_N_ELEMENTS (names), &combine), ==, units[i]);
      g_assert_cmpint (combine == BALLAST_COMBINE_NONE, ==, *units[i] == '\0');
    }
}

int
main (int argc, char **argv)
{
  testing_init (&argc, &argv);
  g_test_add_func ("/tau-names/names-for-people", test_names_for_people);
  g_test_add_func ("/tau-names/locations", test_locations);
  g_test_add_func ("/tau-names/any-text-has-a-name", test_any_text_has_a_name);
  g_test_add_func ("/tau-names/units-follow-from-names", test_units_follow_from_names);
  return g_test_run ();
}
