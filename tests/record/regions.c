/* Hosts that mark regions themselves, and behave as badly as real ones. The argument names one; test_hosts.py runs
 * them. */

#undef NDEBUG

#include "hosts.h"
#include "record/ballast-record-process-private.h"

#include <assert.h>
#include <ballast-record.h>
#include <errno.h>
#include <fcntl.h>
#include <fenv.h>
#include <locale.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static pthread_barrier_t barrier;

static void
call (const char *name, unsigned microseconds)
{
  ballast_record_begin (name);
  if (microseconds > 0)
    usleep (microseconds);
  ballast_record_end (name);
}

static void
count (double timestamp, const char *name, double value)
{
  ballast_record_sample (timestamp, &(BallastRecordCounter){ name, value }, 1);
}

static pthread_t
start (void *(*run) (void *), void *data)
{
  pthread_t thread;

  assert (pthread_create (&thread, NULL, run, data) == 0);
  return thread;
}

static void
plain (void)
{
  setlocale (LC_ALL, "");
  errno = EDOM;
  ballast_record_begin ("main");
  for (int i = 0; i < 3; i++)
    call ("solve", 0);
  ballast_record_flush ();
  ballast_record_end ("main");
  assert (errno == EDOM);
}

static void
clocks (void)
{
  call ("sleep", 50000);
  ballast_record_begin ("spin");
  for (int64_t end = ballast_record_read_clock (CLOCK_THREAD_CPUTIME_ID) + 20000000;
       ballast_record_read_clock (CLOCK_THREAD_CPUTIME_ID) < end;)
    continue;
}

static void
counters (void)
{
  count (ballast_record_now (), "bytes", 7);
  ballast_record_begin ("main");
  for (int i = 0; i < 100; i++)
    {
      BallastRecordCounter values[] = { { "bytes", i < 40 ? 10 : 30 }, { "TIME", 1 } };

      ballast_record_begin ("send");
      ballast_record_sample (ballast_record_now (), values, 2);
      ballast_record_end ("send");
    }
}

static void
own_clock (void)
{
  for (int i = 0; i < 100; i++)
    count (1e15 + i, "heat", 2 * i);
}

static void
uptime_clock (void)
{
  call ("set_up", 50000);
  for (int i = 0; i < 2; i++)
    {
      count ((double) ballast_record_read_clock (CLOCK_MONOTONIC) / BALLAST_RECORD_SECOND, "heat", 1);
      call ("step", i == 0 ? 500000 : 0);
    }
}

static void
misuse (void)
{
  char name[2000] = "";

  feenableexcept (FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW);
  ballast_record_end ("before the start");
  ballast_record_begin (NULL);
  ballast_record_end (NULL);
  ballast_record_begin ("outer");
  ballast_record_begin ("inner");
  ballast_record_end ("outer");
  ballast_record_end ("inner");

  for (int i = 0; i < 6; i++)
    {
      snprintf (name, sizeof name, "reused %d", i % 2);
      call (name, 0);
    }
  call (memset (name, 'x', sizeof name - 1), 0);
  call ("", 0);
  call ("caf\xe9", 0);

  double now = ballast_record_now ();
  ballast_record_begin ("numbers");
  ballast_record_sample (now, NULL, 1);
  count (now, NULL, 1);
  count (NAN, "odd", 1);
  count (now, "odd", NAN);
  count (now, "odd", -INFINITY);
  for (int i = 0; i < 2000; i++)
    count (now - (i % 3) * 1e-3, "odd", (const double[]){ 0, 1e30, -1e30, 1e-300, 5 }[i / 7 % 5]);
  for (int i = 0; i < 40; i++)
    {
      snprintf (name, sizeof name, "counter %d", i);
      count (now, name, 1);
    }
}

static void
many_paths (void)
{
  char name[32];

  ballast_record_begin ("main");
  for (int i = 0; i < 2000; i++)
    {
      snprintf (name, sizeof name, "step %d", i);
      ballast_record_begin (name);
      call ("inside", 0);
      ballast_record_end (name);
    }
  ballast_record_end ("main");
}

static void *
churn (void *n_steps)
{
  ballast_record_begin ("churn");
  for (size_t i = 0; n_steps == NULL || i < (size_t) n_steps; i++)
    {
      char name[32];

      snprintf (name, sizeof name, "step %zu", i / 100 % 50);
      ballast_record_begin (name);
      call ("leaf", 0);
      count (ballast_record_now (), "items", 2);
      ballast_record_end (name);
      if (i == 0)
        pthread_barrier_wait (&barrier);
      if (n_steps != NULL && i % 5000 == 0)
        ballast_record_flush ();
    }
  return NULL;
}

static void
contention (void)
{
  pthread_t threads[3];

  pthread_barrier_init (&barrier, NULL, 3);
  for (int i = 0; i < 3; i++)
    threads[i] = start (churn, (void *) 20000);
  for (int i = 0; i < 3; i++)
    pthread_join (threads[i], NULL);
}

static void *
flush_and_die (void *unused)
{
  ballast_record_flush ();
  raise (SIGKILL);
  return NULL;
}

/* Plays a writer that is slow just while the thread makes its last calls before it hangs. */
static void
hang_while_held (void)
{
  ballast_record_begin ("main");
  ballast_record_begin ("before");
  assert (ballast_record_thread_hold (ballast_record_own_thread));
  ballast_record_end ("before");
  for (int i = 0; i < 1000; i++)
    call ("during", i == 500 ? 20000 : 0);
  ballast_record_begin ("hang");
  ballast_record_thread_release (ballast_record_own_thread);
  usleep (100000);
  pthread_join (start (flush_and_die, NULL), NULL);
}

static void *
block (void *unused)
{
  ballast_record_begin ("worker");
  call ("done", 0);
  ballast_record_begin ("blocked");
  pthread_barrier_wait (&barrier);
  pause ();
  return NULL;
}

static void
hang (void)
{
  pthread_barrier_init (&barrier, NULL, 2);
  ballast_record_begin ("main");
  start (block, NULL);
  pthread_barrier_wait (&barrier);
  for (;;)
    call ("step", 1000);
}

static void *
leave (void *unused)
{
  pthread_barrier_wait (&barrier);
  exit (0);
}

static void
exit_elsewhere (void)
{
  pthread_barrier_init (&barrier, NULL, 3);
  ballast_record_begin ("main");
  start (churn, NULL);
  start (churn, NULL);
  pthread_join (start (leave, NULL), NULL);
}

static void *
be_brief (void *microseconds)
{
  ballast_record_begin ("brief");
  if (microseconds != NULL)
    usleep ((size_t) microseconds);
  return NULL;
}

static void
main_ends_first (void)
{
  printf ("buffered");
  ballast_record_begin ("main");
  start (be_brief, (void *) 20000);
  pthread_exit (NULL);
}

static void *
record_and_exit (void *unused)
{
  plain ();
  exit (0);
}

static void
small_stack (void)
{
  pthread_attr_t attributes;
  pthread_t thread;

  pthread_attr_init (&attributes);
  pthread_attr_setstacksize (&attributes, PTHREAD_STACK_MIN);
  assert (pthread_create (&thread, &attributes, record_and_exit, NULL) == 0);
  pthread_join (thread, NULL);
}

static void
short_threads (void)
{
  for (int i = 0; i < 1000; i++)
    pthread_join (start (be_brief, NULL), NULL);
}

static void
forks (void)
{
  int status = 0;

  ballast_record_begin ("main");
  call ("before", 0);
  for (int i = 0; i < 2; i++)
    {
      ballast_record_begin ("launch");
      pid_t child = fork ();
      ballast_record_end ("launch");

      if (child == 0)
        {
          if (i == 0)
            call ("child", 0);
          exit (0);
        }
      assert (wait (&status) > 0 && status == 0);
    }
  call ("after", 0);
}

static void
only_children (void)
{
  for (int i = 0; i < 2; i++)
    if (fork () == 0)
      {
        call ("child", 0);
        return;
      }
  while (wait (NULL) > 0)
    continue;
}

/* As a daemon does, again and again, while the recorder writes. */
static void
tidy_up (void)
{
  struct stat status;

  ballast_record_begin ("main");
  assert (mkdir ("elsewhere", 0777) == 0 && chdir ("elsewhere") == 0);
  for (int i = 0; i < 300; i++)
    {
      close_range (3, ~0U, 0);

      int file = open ("own", O_CREAT | O_WRONLY, 0666);
      call ("step", 200);
      assert (file == 3 && fstat (file, &status) == 0 && status.st_size == 0);
    }
}

/* If the recorder's thread took the signal, that would end the process. */
static void
waits_for_signal (void)
{
  sigset_t signals;
  int taken = 0;

  call ("step", 0);
  sigemptyset (&signals);
  sigaddset (&signals, SIGUSR1);
  pthread_sigmask (SIG_BLOCK, &signals, NULL);
  kill (getpid (), SIGUSR1);
  call ("step", 30000);
  assert (sigwait (&signals, &taken) == 0);
}

static void
disk_fills (void)
{
  struct rlimit usual;

  assert (getrlimit (RLIMIT_FSIZE, &usual) == 0);
  plain ();
  assert (setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 64, usual.rlim_max }) == 0);
  plain ();
  assert (setrlimit (RLIMIT_FSIZE, &usual) == 0);
  call ("later", 30000);
}

static void
stops (void)
{
  ballast_record_begin ("main");
  ballast_record_stop ();
  call ("later", 200000);
  ballast_record_flush ();
  ballast_record_stop ();
}

int
main (int argc, char **argv)
{
  static const Host hosts[] = {
    HOST (plain),           HOST (clocks),        HOST (counters),      HOST (own_clock),      HOST (misuse),
    HOST (many_paths),      HOST (contention),    HOST (hang),          HOST (exit_elsewhere), HOST (main_ends_first),
    HOST (hang_while_held), HOST (short_threads), HOST (forks),         HOST (tidy_up),        HOST (waits_for_signal),
    HOST (disk_fills),      HOST (stops),         HOST (only_children), HOST (small_stack),    HOST (uptime_clock),
  };

  return run_named_host (hosts, sizeof hosts / sizeof *hosts, argc, argv);
}
