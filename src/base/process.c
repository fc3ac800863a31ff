#include "base/process.h"

#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STREAM_COUNT = 3, READ_SIZE = 1 << 16, INTERRUPT_CHECK_MILLISECONDS = 200 };

static volatile sig_atomic_t interrupted;

static void remember_interrupt(int signal_number) {
    (void)signal_number;
    interrupted = 1;
}

void process_defer_interrupts(void) {
    const struct sigaction action = {.sa_handler = remember_interrupt};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGHUP, &action, NULL);
}

bool process_was_interrupted(void) {
    return interrupted;
}

const char *environment_value(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

static char **environment_without(Arena *arena, const char *hidden_names) {
    VEC(char *) kept = {0};
    for (char **entry = environ; *entry; entry++)
        if (!hidden_names || !text_in_list(arena_strndup(arena, *entry, strcspn(*entry, "=")), hidden_names))
            VEC_PUSH(arena, &kept, *entry);
    VEC_PUSH(arena, &kept, NULL);
    return kept.items;
}

static void close_stream(int *descriptor) {
    if (*descriptor >= 0)
        close(*descriptor);
    *descriptor = -1;
}

// Returns an errno value. `ours` receives this side of the child's standard streams, in their order.
static int start(Arena *arena, const ProcessRequest *request, struct pollfd *ours, pid_t *child) {
    int theirs[STREAM_COUNT] = {-1, -1, -1};
    int error = 0;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int stream = 0; stream < STREAM_COUNT - request->shares_standard_error; stream++) {
        int ends[2];
        if (pipe2(ends, O_CLOEXEC) != 0) {
            error = errno;
            break;
        }
        bool we_write = stream == STDIN_FILENO;
        ours[stream] = (struct pollfd){.fd = ends[we_write], .events = we_write ? POLLOUT : POLLIN};
        theirs[stream] = ends[!we_write];
        fcntl(ours[stream].fd, F_SETFL, O_NONBLOCK);
        posix_spawn_file_actions_adddup2(&actions, theirs[stream], stream);
    }
    char **arguments = ARENA_ARRAY(arena, char *, request->arguments.count + 1);
    memcpy(arguments, request->arguments.items, request->arguments.count * sizeof *arguments);
    if (!error)
        error = posix_spawnp(child, arguments[0], &actions, NULL, arguments,
                             environment_without(arena, request->hidden_names));
    posix_spawn_file_actions_destroy(&actions);
    for (int stream = 0; stream < STREAM_COUNT; stream++)
        close_stream(&theirs[stream]);
    return error;
}

static bool may_retry(void) {
    return errno == EAGAIN || errno == EINTR;
}

static void feed(struct pollfd *stream, Bytes *input) {
    ssize_t written = input->length ? write(stream->fd, input->data, input->length) : 0;
    if (written > 0)
        *input = (Bytes){input->data + written, input->length - (size_t)written};
    else if (!written || !may_retry())
        close_stream(&stream->fd);
}

static void drain(struct pollfd *stream, Buffer *received) {
    VEC_RESERVE(received->arena, received, READ_SIZE);
    ssize_t got = read(stream->fd, received->items + received->count, READ_SIZE);
    if (got > 0)
        received->count += (size_t)got;
    else if (!got || !may_retry())
        close_stream(&stream->fd);
}

// All three streams move at once, since a child that waits on one would stall the others.
static void exchange(Arena *arena, struct pollfd *streams, Bytes input, ProcessResult *result) {
    Buffer output = {.arena = arena};
    Buffer errors = {.arena = arena};
    while (!interrupted && (streams[0].fd >= 0 || streams[1].fd >= 0 || streams[2].fd >= 0)) {
        if (poll(streams, STREAM_COUNT, INTERRUPT_CHECK_MILLISECONDS) <= 0)
            continue;
        if (streams[STDIN_FILENO].revents)
            feed(&streams[STDIN_FILENO], &input);
        if (streams[STDOUT_FILENO].revents)
            drain(&streams[STDOUT_FILENO], &output);
        if (streams[STDERR_FILENO].revents)
            drain(&streams[STDERR_FILENO], &errors);
    }
    result->output = (Bytes){buffer_text(&output), output.count};
    result->errors = (Bytes){buffer_text(&errors), errors.count};
}

static void await_end(Arena *arena, const char *program, pid_t child, ProcessResult *result) {
    int status = 0;
    pid_t ended = 0;
    do {
        if (interrupted)
            kill(child, SIGTERM);
        ended = waitpid(child, &status, 0);
    } while (ended < 0 && errno == EINTR);
    if (interrupted)
        result->failure = "interrupted";
    else if (ended < 0)
        result->failure = arena_printf(arena, "lost track of %s: %s", program, strerror(errno));
    else if (WIFSIGNALED(status))
        result->failure = arena_printf(arena, "%s was ended by signal %d", program, WTERMSIG(status));
    else
        result->status = WEXITSTATUS(status);
}

ProcessResult process_run(Arena *arena, const ProcessRequest *request) {
    const char *program = request->arguments.items[0];
    ProcessResult result = {.status = -1, .output = {"", 0}, .errors = {"", 0}};
    struct pollfd streams[STREAM_COUNT] = {{.fd = -1}, {.fd = -1}, {.fd = -1}};
    pid_t child = 0;
    int error = start(arena, request, streams, &child);
    if (!error)
        exchange(arena, streams, request->input, &result);
    for (int stream = 0; stream < STREAM_COUNT; stream++)
        close_stream(&streams[stream].fd);
    if (error)
        result.failure = arena_printf(arena, "cannot run %s: %s", program, strerror(error));
    else
        await_end(arena, program, child, &result);
    return result;
}
