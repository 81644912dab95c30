#include "record/ballast-record-process-private.h"

#include "record/ballast-record-calls-private.h"
#include "record/ballast-record-file-private.h"
#include "record/ballast-record-settings-private.h"
#include "record/ballast-record.h"

#include <errno.h>
#include <pthread.h>
#include <semaphore.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>

/* The first waits are short, so that a job that dies early leaves something. */
#define FIRST_WAIT BALLAST_RECORD_SECOND

/* How long the timer outlives the last recorded thread, in case another one comes. */
#define LINGER (BALLAST_RECORD_SECOND / 4)

/* What writing the file needs, with room to spare. */
#define STACK_FOR_WRITING (8 << 10)

BallastRecordProcess ballast_record_process;
BALLAST_RECORD_THREAD_LOCAL BallastRecordThread *ballast_record_own_thread;
BALLAST_RECORD_THREAD_LOCAL const BallastRecordPath *ballast_record_open_in_parent;

/* Also set while the recorder itself may call the host's code, such as its malloc(). */
static BALLAST_RECORD_THREAD_LOCAL bool is_unrecorded;
static BALLAST_RECORD_THREAD_LOCAL bool is_ending;

/* Held to start and to write, always in a shelter. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static atomic_bool is_started;
static bool has_settings;
static pthread_key_t thread_key;

static atomic_uint n_attached;
static atomic_uint n_living;
static atomic_bool has_timer;
static sem_t timer_bell;

static void
complain (const char *what, const char *object, int error, const char *outcome)
{
  const char *cause = strerrordesc_np (error);

  ballast_record_say (what, object, ": ", cause != NULL ? cause : "Unknown error", ". ", outcome, NULL);
}

/* After a failure the recorder stands aside: on a full disk, each new attempt would take room that the host needs. */
static void
write_file (bool is_last)
{
  pthread_mutex_lock (&lock);

  bool was_stopped = is_last ? atomic_exchange (&ballast_record_process.is_stopped, true)
                             : atomic_load (&ballast_record_process.is_stopped);

  if (!was_stopped && !ballast_record_write_file (is_last))
    {
      atomic_store (&ballast_record_process.is_stopped, true);
      complain ("Cannot write the recording in ", ballast_record_settings.folder, errno,
                "Recording stops, and the program goes on.");
    }
  pthread_mutex_unlock (&lock);
}

/* With descriptors of its own, it cannot write to a file of the host's that took a number which the host closed. */
static void *
run_writer (void *is_done)
{
  is_unrecorded = true;
  close_range (STDERR_FILENO + 1, ~0U, CLOSE_RANGE_UNSHARE);
  write_file (false);
  sem_post (is_done);
  return NULL;
}

/*
 * Returns once @run has posted the semaphore that it is given, or with the error of pthread_create(). The thread is
 * detached: if the host exited just before a join, a sanitizer would fail it for a leaked thread.
 */
static int
start_thread_and_wait (void *(*run) (void *) )
{
  pthread_attr_t attributes;
  pthread_t thread;
  sem_t may_go_on;

  sem_init (&may_go_on, 0, 0);
  pthread_attr_init (&attributes);
  pthread_attr_setdetachstate (&attributes, PTHREAD_CREATE_DETACHED);

  int error = pthread_create (&thread, &attributes, run, &may_go_on);

  while (error == 0 && sem_wait (&may_go_on) != 0)
    continue;
  pthread_attr_destroy (&attributes);
  sem_destroy (&may_go_on);
  return error;
}

static void
write_in_own_thread (void)
{
  if (start_thread_and_wait (run_writer) != 0)
    write_file (false);
}

/* Returns true if the bell rang before @moment. */
static bool
sleep_until (int64_t moment)
{
  struct timespec until = { moment / BALLAST_RECORD_SECOND, moment % BALLAST_RECORD_SECOND };

  return sem_clockwait (&timer_bell, CLOCK_MONOTONIC, &until) == 0 || errno == EINTR;
}

/* A process lives as long as any of its threads, so the timer must end when the host's may have. */
static bool
timer_is_needed (void)
{
  if (atomic_load (&n_living) > 0)
    return true;
  write_in_own_thread ();
  atomic_store (&has_timer, false);
  return atomic_load (&n_living) > 0 && !atomic_exchange (&has_timer, true);
}

static void *
run_timer (void *has_begun)
{
  int64_t interval = ballast_record_settings.interval;
  int64_t wait = interval < FIRST_WAIT ? interval : FIRST_WAIT;
  int64_t due = ballast_record_read_clock (CLOCK_MONOTONIC) + wait;

  is_unrecorded = true;
  pthread_setname_np (pthread_self (), "ballast-record");
  sem_post (has_begun);
  while (!atomic_load (&ballast_record_process.is_stopped))
    {
      int64_t now = ballast_record_read_clock (CLOCK_MONOTONIC);
      bool lingers = atomic_load (&n_living) == 0 && now + LINGER < due;

      if (now < due && sleep_until (lingers ? now + LINGER : due))
        continue;
      if (!timer_is_needed ())
        break;
      if (lingers)
        continue;

      write_in_own_thread ();
      wait = 2 * wait < interval ? 2 * wait : interval;
      due = ballast_record_read_clock (CLOCK_MONOTONIC) + wait;
    }
  return NULL;
}

/* It waits for the thread: a sanitizer locks its heap to start one, and a child forked just then would hang. */
static void
start_timer (void)
{
  sigset_t all;
  sigset_t before;

  if (ballast_record_settings.interval == 0 || atomic_exchange (&has_timer, true))
    return;

  /* It inherits the mask, and so takes none of the host's signals. */
  sigfillset (&all);
  pthread_sigmask (SIG_SETMASK, &all, &before);
  int error = start_thread_and_wait (run_timer);
  pthread_sigmask (SIG_SETMASK, &before, NULL);

  if (error == 0)
    return;
  pthread_mutex_lock (&lock);
  complain ("Cannot start the thread that writes at intervals", "", error, "The program goes on.");
  pthread_mutex_unlock (&lock);
}

static void
detach_thread (void *data)
{
  BallastRecordThread *thread = ballast_record_own_thread;
  BallastRecordShelter shelter;

  if (thread == NULL)
    return;

  /* Asking for a second round lets the host's own destructors be recorded first. */
  if (!is_ending)
    {
      is_ending = true;
      pthread_setspecific (thread_key, thread);
      return;
    }

  ballast_record_enter_shelter (&shelter);
  is_unrecorded = true;
  ballast_record_own_thread = NULL;
  if (!atomic_load (&ballast_record_process.is_stopped))
    ballast_record_end_calls (thread);
  atomic_store (&thread->is_vacant, true);
  if (atomic_fetch_sub (&n_living, 1) == 1)
    sem_post (&timer_bell);
  ballast_record_leave_shelter (&shelter);
}

/* A child starts a recording of its own, if it ever begins a call. The parent's memory is left as it is. */
static void
forget_parent (void)
{
  BallastRecordProcess *self = &ballast_record_process;

  if (ballast_record_own_thread != NULL)
    ballast_record_open_in_parent = ballast_record_own_thread->open;
  ballast_record_own_thread = NULL;

  for (unsigned i = 0; i < atomic_load (&self->n_threads); i++)
    atomic_store (&self->threads[i], NULL);
  atomic_store (&self->n_threads, 0);
  atomic_store (&self->n_unrecorded_threads, 0);
  atomic_store (&n_attached, 0);
  atomic_store (&n_living, 0);
  atomic_store (&has_timer, false);
  atomic_store (&is_started, false);
  self->id = 0;
  lock = (pthread_mutex_t) PTHREAD_MUTEX_INITIALIZER;
  ballast_record_forget_arenas ();
}

static bool
prepare (void)
{
  if (!ballast_record_read_settings ())
    return false;

  int error = pthread_key_create (&thread_key, detach_thread);
  if (error != 0)
    complain ("Cannot start recording", "", error, "The program goes on.");
  return error == 0;
}

static void
ensure_id (void)
{
  BallastRecordProcess *self = &ballast_record_process;
  int error = errno;
  uint64_t entropy = 0;

  if (self->id != 0)
    return;
  if (getrandom (&entropy, sizeof entropy, GRND_NONBLOCK) < 0)
    entropy = (uintptr_t) &entropy;
  self->id =
      ballast_record_mix (ballast_record_mix (entropy, ballast_record_read_clock (CLOCK_REALTIME)), getpid ()) | 1;
  self->family = self->family != 0 ? self->family : self->id;
  errno = error;
}

static void
start_process (void)
{
  BallastRecordProcess *self = &ballast_record_process;

  if (!has_settings && !prepare ())
    {
      atomic_store (&self->is_stopped, true);
      return;
    }

  self->origin = ballast_record_read_clock (CLOCK_MONOTONIC);
  self->start = ballast_record_read_clock (CLOCK_REALTIME);
  self->pid = getpid ();
  ensure_id ();

  has_settings = true;
  sem_init (&timer_bell, 0, 0);
  ballast_record_name_file ();
  atomic_store (&is_started, true);
}

/* For use in a shelter. */
static bool
ensure_started (void)
{
  if (!atomic_load (&is_started))
    {
      pthread_mutex_lock (&lock);
      if (!atomic_load (&is_started) && !atomic_load (&ballast_record_process.is_stopped))
        start_process ();
      pthread_mutex_unlock (&lock);
    }
  return atomic_load (&is_started);
}

/* The search starts at another place each time, so that short threads spread evenly. */
static BallastRecordThread *
find_vacant_thread (unsigned turn)
{
  unsigned n_threads = atomic_load (&ballast_record_process.n_threads);

  for (unsigned i = 0; i < n_threads; i++)
    {
      BallastRecordThread *thread = atomic_load (&ballast_record_process.threads[(turn + i) % n_threads]);

      if (thread != NULL && atomic_load (&thread->is_vacant) && atomic_exchange (&thread->is_vacant, false))
        {
          ballast_record_thread_count_loss (thread, BALLAST_RECORD_LOSS_SHARED_THREADS);
          return thread;
        }
    }
  return NULL;
}

static BallastRecordThread *
add_thread (void)
{
  BallastRecordProcess *self = &ballast_record_process;
  unsigned index = atomic_load (&self->n_threads);
  BallastRecordThread *thread = index < BALLAST_RECORD_MAX_THREADS ? ballast_record_thread_new () : NULL;

  do
    if (thread == NULL || index == BALLAST_RECORD_MAX_THREADS)
      return NULL;
  while (!atomic_compare_exchange_weak (&self->n_threads, &index, index + 1));

  atomic_store (&self->threads[index], thread);
  return thread;
}

static BallastRecordThread *
claim_thread (void)
{
  unsigned turn = atomic_fetch_add (&n_attached, 1);
  BallastRecordThread *thread = turn >= BALLAST_RECORD_OWN_THREADS ? find_vacant_thread (turn) : NULL;
  clockid_t clock = 0;

  thread = thread != NULL ? thread : add_thread ();
  thread = thread != NULL ? thread : find_vacant_thread (turn);
  if (thread == NULL || pthread_setspecific (thread_key, thread) != 0)
    {
      atomic_fetch_add (&ballast_record_process.n_unrecorded_threads, 1);
      return NULL;
    }

  pthread_getcpuclockid (pthread_self (), &clock);
  atomic_store (&thread->cpu_clock, clock);
  atomic_fetch_add (&n_living, 1);
  start_timer ();
  if (ballast_record_open_in_parent != NULL)
    ballast_record_resume_calls (thread, ballast_record_open_in_parent);
  ballast_record_open_in_parent = NULL;
  return thread;
}

BallastRecordThread *
ballast_record_attach (void)
{
  BallastRecordShelter shelter;

  if (is_unrecorded)
    return NULL;

  /* A signal handler may have come first. */
  ballast_record_enter_shelter (&shelter);
  if (ballast_record_own_thread == NULL && !is_unrecorded)
    {
      is_unrecorded = true;
      ballast_record_own_thread = ensure_started () ? claim_thread () : NULL;
      is_unrecorded = ballast_record_own_thread == NULL;
    }
  ballast_record_leave_shelter (&shelter);
  return ballast_record_own_thread;
}

double
ballast_record_now (void)
{
  if (!atomic_load (&is_started) && !atomic_load (&ballast_record_process.is_stopped) && !is_unrecorded)
    {
      BallastRecordShelter shelter;

      ballast_record_enter_shelter (&shelter);
      is_unrecorded = true;
      ensure_started ();
      is_unrecorded = false;
      ballast_record_leave_shelter (&shelter);
    }

  int64_t now = atomic_load (&is_started) ? ballast_record_process.start + ballast_record_read_wall_time ()
                                          : ballast_record_read_clock (CLOCK_REALTIME);
  return (double) now / BALLAST_RECORD_SECOND;
}

/* A child of _Fork() or clone() is not told that it is one, and must not write its parent's file. */
static void
write_for_host (bool is_last)
{
  BallastRecordShelter shelter;

  if (!atomic_load (&is_started) || atomic_load (&n_attached) == 0 || getpid () != ballast_record_process.pid ||
      ballast_record_measure_signal_stack ((uintptr_t) __builtin_frame_address (0)) < STACK_FOR_WRITING)
    return;

  ballast_record_enter_shelter (&shelter);
  write_file (is_last);
  if (atomic_load (&ballast_record_process.is_stopped))
    sem_post (&timer_bell);
  ballast_record_leave_shelter (&shelter);
}

void
ballast_record_flush (void)
{
  write_for_host (false);
}

void
ballast_record_stop (void)
{
  write_for_host (true);
  atomic_store (&ballast_record_process.is_stopped, true);
}

/* Not left to the first call: the children of a parent that records nothing are still one family. */
__attribute__ ((constructor (101))) static void
watch_for_forks (void)
{
  ensure_id ();
  pthread_atfork (NULL, NULL, forget_parent);
}

/* This runs after the host's atexit() handlers and destructors. */
__attribute__ ((destructor (101))) static void
stop_at_exit (void)
{
  ballast_record_stop ();
}
