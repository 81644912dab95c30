#include "formats/ballast-read-ahead-private.h"

#include <locale.h>

struct _BallastReadAhead
{
  BallastReadPlan plan;
  locale_t locale;
  GPtrArray *workers;

  GMutex mutex;
  GCond has_room;
  GCond has_item;
  gboolean *is_full; /* by slot */
  gsize n_started;
  gsize n_taken;
  gsize n_released;
  gsize end;
};

static gpointer
get_slot (BallastReadAhead *self, gsize index)
{
  return (char *) self->plan.slots + index % self->plan.n_slots * self->plan.slot_size;
}

static gpointer
work (gpointer data)
{
  BallastReadAhead *self = data;

  uselocale (self->locale);
  g_mutex_lock (&self->mutex);
  while (self->n_started < self->end)
    {
      if (self->n_started == self->n_released + self->plan.n_slots)
        {
          g_cond_wait (&self->has_room, &self->mutex);
          continue;
        }

      gsize index = self->n_started++;

      g_mutex_unlock (&self->mutex);
      gboolean has_more = self->plan.fill (get_slot (self, index), index, self->plan.data);
      g_mutex_lock (&self->mutex);

      if (!has_more)
        self->end = MIN (self->end, index + 1);
      self->is_full[index % self->plan.n_slots] = TRUE;
      if (index == self->n_taken)
        g_cond_signal (&self->has_item);
    }
  g_mutex_unlock (&self->mutex);
  return NULL;
}

BallastReadAhead *
ballast_read_ahead_new (const BallastReadPlan *plan)
{
  BallastReadAhead *self = g_new0 (BallastReadAhead, 1);

  self->plan = *plan;
  self->end = plan->max_items;
  self->locale = uselocale ((locale_t) 0);
  self->is_full = g_new0 (gboolean, plan->n_slots);
  self->workers = g_ptr_array_new ();
  g_mutex_init (&self->mutex);
  g_cond_init (&self->has_room);
  g_cond_init (&self->has_item);
  for (guint i = 0; i < plan->n_workers; i++)
    g_ptr_array_add (self->workers, g_thread_new (plan->name, work, self));
  return self;
}

void
ballast_read_ahead_free (BallastReadAhead *self)
{
  if (self->workers->len > 0)
    {
      g_mutex_lock (&self->mutex);
      self->end = 0;
      g_cond_broadcast (&self->has_room);
      g_mutex_unlock (&self->mutex);
    }
  for (guint i = 0; i < self->workers->len; i++)
    g_thread_join (self->workers->pdata[i]);

  g_ptr_array_unref (self->workers);
  g_cond_clear (&self->has_room);
  g_cond_clear (&self->has_item);
  g_mutex_clear (&self->mutex);
  g_free (self->is_full);
  g_free (self);
}

static gpointer
fill_and_take (BallastReadAhead *self)
{
  if (self->n_taken == self->end)
    return NULL;

  if (!self->plan.fill (self->plan.slots, self->n_taken++, self->plan.data))
    self->end = self->n_taken;
  return self->plan.slots;
}

gpointer
ballast_read_ahead_take (BallastReadAhead *self)
{
  if (self->workers->len == 0)
    return fill_and_take (self);

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  gboolean *is_full = &self->is_full[self->n_taken % self->plan.n_slots];

  /* Workers that have got ahead sleep until half of the ring is free: waking them for each item costs too much. */
  self->n_released = self->n_taken;
  if (self->n_started - self->n_released == self->plan.n_slots / 2)
    g_cond_broadcast (&self->has_room);
  if (self->n_taken >= self->end)
    return NULL;

  while (!*is_full)
    g_cond_wait (&self->has_item, &self->mutex);
  *is_full = FALSE;
  return get_slot (self, self->n_taken++);
}
