/*
 * A loop's exclusive cost is its `function` value less those of its inner loops. The scope `lex_aware` is meant to hold
 * that, but early files lack it.
 */

#include "formats/hpctoolkit/ballast-hpc-db-values-private.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* What is left of a sum after its terms were taken away again. */
#define NOISE 1e-11

typedef struct
{
  guint32 context;
  guint32 is_line : 1;     /* its calls are rows of their own, so all its cost is exclusive */
  guint32 inner_loop : 31; /* the first, plus one */
} Slot;

typedef struct
{
  guint32 context;
  guint32 next; /* plus one */
} InnerLoop;

struct _BallastHpcDbValues
{
  GObject parent_instance;

  BallastHpcProfiles *profiles;
  guint n_threads;
  GArray *ids;
  guint8 *exclusive_ids; /* a flag for each id in the summary */
  gboolean lacks_sums;
  GArray *slots;
  GArray *inner_loops;
};

static void ballast_hpc_db_values_iface_init (BallastValuesInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (BallastHpcDbValues, ballast_hpc_db_values, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (BALLAST_TYPE_VALUES, ballast_hpc_db_values_iface_init))

/* What to read for one column of a slot. */
typedef struct
{
  guint context;
  BallastHpcValueIds ids;
  guint inner_loop;
} Request;

static inline Request
make_request (BallastHpcDbValues *self, guint slot, guint column)
{
  const Slot *at = &g_array_index (self->slots, Slot, slot);

  if (at->is_line)
    column = ballast_column_on_side (column, BALLAST_QUANTITY_EXCLUSIVE);
  return (Request){ at->context, g_array_index (self->ids, BallastHpcValueIds, column),
                    ballast_column_get_quantity (column) == BALLAST_QUANTITY_EXCLUSIVE ? at->inner_loop : 0 };
}

static inline gboolean
next_inner_loop (BallastHpcDbValues *self, Request *request)
{
  if (request->inner_loop == 0)
    return FALSE;

  InnerLoop loop = g_array_index (self->inner_loops, InnerLoop, request->inner_loop - 1);

  request->context = loop.context;
  request->inner_loop = loop.next;
  return TRUE;
}

static inline double
subtract (double whole, double inner)
{
  return inner != 0 && fabs (whole - inner) <= NOISE * fabs (whole) ? 0 : whole - inner;
}

static double
read_value (BallastHpcDbValues *self, Request request, guint thread)
{
  guint id = thread == BALLAST_NONE ? request.ids.in_summary : request.ids.in_threads;

  if (id == BALLAST_NONE)
    return NAN;

  double whole = ballast_hpc_profiles_get (self->profiles, thread, request.context, id);
  double inner = 0;

  while (whole != 0 && next_inner_loop (self, &request))
    inner += ballast_hpc_profiles_get (self->profiles, thread, request.context, id);
  return subtract (whole, inner);
}

static double
get (BallastValues *values, guint slot, guint column, guint thread)
{
  BallastHpcDbValues *self = (BallastHpcDbValues *) values;

  return read_value (self, make_request (self, slot, column), thread);
}

static gboolean
has_column (BallastValues *values, guint column)
{
  BallastHpcDbValues *self = (BallastHpcDbValues *) values;

  return self->n_threads > 0 && g_array_index (self->ids, BallastHpcValueIds, column).in_threads != BALLAST_NONE;
}

static void
accumulate (BallastValues *values, guint slot, guint column, double *sums, guint8 *ran)
{
  BallastHpcDbValues *self = (BallastHpcDbValues *) values;
  Request request = make_request (self, slot, column);

  if (request.inner_loop == 0 && request.ids.in_threads != BALLAST_NONE)
    {
      ballast_hpc_profiles_add (self->profiles, request.context, request.ids.in_threads, sums, ran);
      return;
    }

  g_autofree double *whole = g_new0 (double, 2 * self->n_threads);
  g_autofree guint8 *ran_inside = g_new0 (guint8, self->n_threads);
  double *inner = whole + self->n_threads;

  ballast_hpc_profiles_add (self->profiles, request.context, request.ids.in_threads, whole, ran_inside);
  while (next_inner_loop (self, &request))
    ballast_hpc_profiles_add (self->profiles, request.context, request.ids.in_threads, inner, ran_inside);

  for (guint thread = 0; thread < self->n_threads; thread++)
    {
      double own = request.ids.in_threads != BALLAST_NONE ? subtract (whole[thread], inner[thread]) : NAN;

      sums[thread] += own;
      ran[thread] |= own != 0;
    }
}

static double
add_threads (BallastHpcDbValues *self, guint slot, guint column)
{
  g_autofree double *values = g_new0 (double, self->n_threads);
  g_autofree guint8 *ran = g_new0 (guint8, self->n_threads);
  double sum = 0;

  accumulate (BALLAST_VALUES (self), slot, column, values, ran);
  for (guint thread = 0; thread < self->n_threads; thread++)
    sum += values[thread];
  return sum;
}

static double
get_sum (BallastValues *values, guint slot, guint column)
{
  BallastHpcDbValues *self = (BallastHpcDbValues *) values;
  Request request = make_request (self, slot, column);

  if (request.ids.in_summary == BALLAST_NONE && has_column (values, column) &&
      !ballast_hpc_profiles_left_some_out (self->profiles))
    return add_threads (self, slot, column);
  return read_value (self, request, BALLAST_NONE);
}

static gboolean
check (BallastValues *values, GError **error)
{
  if (ballast_hpc_profiles_are_intact (((BallastHpcDbValues *) values)->profiles))
    return TRUE;
  g_set_error_literal (error, BALLAST_ERROR, BALLAST_ERROR_UNAVAILABLE,
                       _ ("The database was written over after it was opened."));
  return FALSE;
}

static void
ballast_hpc_db_values_iface_init (BallastValuesInterface *iface)
{
  iface->check = check;
  iface->has_column = has_column;
  iface->accumulate = accumulate;
  iface->get = get;
  iface->get_sum = get_sum;
}

static void
ballast_hpc_db_values_finalize (GObject *object)
{
  BallastHpcDbValues *self = BALLAST_HPC_DB_VALUES (object);

  ballast_hpc_profiles_free (self->profiles);
  g_array_unref (self->ids);
  g_free (self->exclusive_ids);
  g_array_unref (self->slots);
  g_array_unref (self->inner_loops);

  G_OBJECT_CLASS (ballast_hpc_db_values_parent_class)->finalize (object);
}

static void
ballast_hpc_db_values_class_init (BallastHpcDbValuesClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ballast_hpc_db_values_finalize;
}

static void
ballast_hpc_db_values_init (BallastHpcDbValues *self)
{
  self->exclusive_ids = g_new0 (guint8, G_MAXUINT16 + 1);
  self->slots = g_array_new (FALSE, FALSE, sizeof (Slot));
  self->inner_loops = g_array_new (FALSE, FALSE, sizeof (InnerLoop));
}

BallastHpcDbValues *
ballast_hpc_db_values_new (BallastHpcProfiles *profiles, GArray *ids)
{
  BallastHpcDbValues *self = g_object_new (BALLAST_TYPE_HPC_DB_VALUES, NULL);

  self->profiles = profiles;
  self->n_threads = ballast_hpc_profiles_get_threads (profiles)->len;
  self->ids = g_array_copy (ids);

  for (guint column = 0; !ballast_hpc_profiles_have_summary (profiles) && column < ids->len; column++)
    g_array_index (self->ids, BallastHpcValueIds, column).in_summary =
        g_array_index (ids, BallastHpcValueIds, column).in_threads;
  for (guint column = ballast_column_exclusive (0); column < ids->len; column += 2)
    {
      BallastHpcValueIds at = g_array_index (self->ids, BallastHpcValueIds, column);

      if (at.in_summary != BALLAST_NONE)
        self->exclusive_ids[at.in_summary] = TRUE;
      else
        self->lacks_sums |= at.in_threads != BALLAST_NONE;
    }
  return self;
}

guint
ballast_hpc_db_values_add_slot (BallastHpcDbValues *self, BallastTrialBuilder *builder, guint context, BallastKind kind)
{
  Slot slot = { context, kind == BALLAST_KIND_LINE };

  g_array_append_val (self->slots, slot);
  return ballast_trial_builder_add_slot (builder);
}

void
ballast_hpc_db_values_add_inner_loop (BallastHpcDbValues *self, guint slot, guint context)
{
  Slot *outer = &g_array_index (self->slots, Slot, slot);
  InnerLoop loop = { context, outer->inner_loop };

  g_array_append_val (self->inner_loops, loop);
  outer->inner_loop = self->inner_loops->len;
}

gboolean
ballast_hpc_db_values_has_own_cost (BallastHpcDbValues *self, guint context)
{
  return self->lacks_sums || ballast_hpc_profiles_has_any (self->profiles, context, self->exclusive_ids);
}

gboolean
ballast_hpc_db_values_miss_sums (BallastHpcDbValues *self, guint slot)
{
  for (guint column = ballast_column_inclusive (0); column < self->ids->len; column += 2)
    if (has_column (BALLAST_VALUES (self), column) &&
        ballast_hpc_threads_miss_total (add_threads (self, slot, column),
                                        get_sum (BALLAST_VALUES (self), slot, column)))
      return TRUE;
  return FALSE;
}
