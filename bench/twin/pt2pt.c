#include <pthread.h>
#include <stdlib.h>

#include "twin.h"

enum { ACK_TAG = 1 };

/* One rank's side of a pair. */
struct exchange {
	int peer, tag;
	bool leads; /* sends first and keeps the time */
	int size, window;
	int stride; /* between a window's messages: 0 when they share a buffer */
	unsigned char *send, *recv;
	MPI_Request *requests; /* two windows' worth */
	struct payload payload;
};

/* Returns the buffer of a window's message i, ready to send. */
static unsigned char *outgoing(struct exchange *e, int i)
{
	unsigned char *message = e->send + i * e->stride;
	if (e->payload.kind != UNTOUCHED)
		payload_write(&e->payload, message, e->size);
	return message;
}

/* Hands the window that has just arrived to the payload. */
static void consume(struct exchange *e)
{
	if (e->payload.kind == UNTOUCHED)
		return;
	for (int i = 0; i < e->window; i++)
		payload_read(&e->payload, e->recv + i * e->stride, e->size);
}

static void send_one(struct exchange *e)
{
	MPI_Send(outgoing(e, 0), e->size, MPI_BYTE, e->peer, e->tag, MPI_COMM_WORLD);
}

static void receive_one(struct exchange *e)
{
	MPI_Recv(e->recv, e->size, MPI_BYTE, e->peer, e->tag, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
	consume(e);
}

static void post_sends(struct exchange *e, MPI_Request *requests)
{
	for (int i = 0; i < e->window; i++)
		MPI_Isend(outgoing(e, i), e->size, MPI_BYTE, e->peer, e->tag, MPI_COMM_WORLD, &requests[i]);
}

static void post_receives(struct exchange *e, MPI_Request *requests)
{
	for (int i = 0; i < e->window; i++)
		MPI_Irecv(e->recv + i * e->stride, e->size, MPI_BYTE, e->peer, e->tag, MPI_COMM_WORLD, &requests[i]);
}

static void ping_pong(struct exchange *e, int iterations)
{
	for (int i = 0; i < iterations; i++) {
		if (e->leads) {
			send_one(e);
			receive_one(e);
		} else {
			receive_one(e);
			send_one(e);
		}
	}
}

static void stream(struct exchange *e, int iterations)
{
	unsigned char ack = 0;
	for (int i = 0; i < iterations; i++) {
		if (e->leads) {
			post_sends(e, e->requests);
			MPI_Waitall(e->window, e->requests, MPI_STATUSES_IGNORE);
			MPI_Recv(&ack, 1, MPI_BYTE, e->peer, ACK_TAG, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
		} else {
			post_receives(e, e->requests);
			MPI_Waitall(e->window, e->requests, MPI_STATUSES_IGNORE);
			consume(e);
			MPI_Send(&ack, 1, MPI_BYTE, e->peer, ACK_TAG, MPI_COMM_WORLD);
		}
	}
}

static void stream_both_ways(struct exchange *e, int iterations)
{
	for (int i = 0; i < iterations; i++) {
		post_receives(e, e->requests);
		post_sends(e, e->requests + e->window);
		MPI_Waitall(2 * e->window, e->requests, MPI_STATUSES_IGNORE);
		consume(e);
	}
}

static struct exchange new_exchange(struct trial *t)
{
	int half = t->ranks / 2;
	size_t bytes = (size_t)t->size * buffer_count(t->o);
	return (struct exchange){
		.peer = (t->rank + half) % t->ranks, .leads = t->rank < half, .size = t->size, .window = t->o->window,
		.stride = t->o->multiple ? t->size : 0, .payload.kind = t->o->fresh ? FRESH : UNTOUCHED,
		.send = buffer(t, bytes), .recv = buffer(t, bytes),
	};
}

enum { PING_PONG, STREAM, BOTH_WAYS };

static void between_pairs(struct trial *t)
{
	int variant = t->o->benchmark->variant, half = t->ranks / 2;
	void (*iterate)(struct exchange *, int) = variant == PING_PONG ? ping_pong : variant == STREAM ? stream : stream_both_ways;
	struct exchange e = new_exchange(t);
	e.requests = (MPI_Request *)buffer(t, 2 * e.window * sizeof(MPI_Request));

	MPI_Barrier(MPI_COMM_WORLD);
	iterate(&e, t->warmup);
	if (half > 1)
		MPI_Barrier(MPI_COMM_WORLD);
	double start = MPI_Wtime();
	iterate(&e, t->iterations);
	double seconds = e.leads ? MPI_Wtime() - start : 0;
	MPI_Allreduce(MPI_IN_PLACE, &seconds, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);

	double rate = (double)half * t->iterations * e.window / (seconds / half);
	t->figures[0] = variant == PING_PONG ? 1e6 / rate / 2 * half : (variant == BOTH_WAYS ? 2 : 1) * rate * t->size / 1e6;
	t->figures[1] = rate;
	if (t->o->validate) {
		e.stride = e.size;
		e.payload = (struct payload){.kind = PATTERN, .rank = t->rank, .peer = e.peer};
		iterate(&e, t->iterations);
		t->wrong = e.payload.wrong;
	}
}

struct thread {
	pthread_t id;
	struct exchange exchange;
	int iterations;
};

static void *run_thread(void *argument)
{
	struct thread *thread = argument;
	ping_pong(&thread->exchange, thread->iterations);
	return NULL;
}

static void with_threads(struct trial *t)
{
	static struct thread threads[MAX_THREADS];
	int count = t->o->threads;
	for (int i = 0; i < count; i++) {
		threads[i].exchange = new_exchange(t);
		threads[i].exchange.tag = i;
	}
	for (int timed = 0; timed < 2; timed++) {
		MPI_Barrier(MPI_COMM_WORLD);
		double start = MPI_Wtime();
		for (int i = 0; i < count; i++) {
			threads[i].iterations = timed ? t->iterations : t->warmup;
			if (pthread_create(&threads[i].id, NULL, run_thread, &threads[i]) != 0)
				MPI_Abort(MPI_COMM_WORLD, 1);
		}
		for (int i = 0; i < count; i++)
			pthread_join(threads[i].id, NULL);
		t->figures[0] = each(t, MPI_Wtime() - start) / 2 / count;
	}
}

static void startup(struct trial *t)
{
	double millis = init_seconds * 1e3;
	MPI_Op ops[] = {MPI_SUM, MPI_MIN, MPI_MAX};
	for (int i = 0; i < 3; i++)
		MPI_Reduce(&millis, &t->figures[i], 1, MPI_DOUBLE, ops[i], 0, MPI_COMM_WORLD);
	t->figures[0] /= t->ranks;
}

#define PINGS .small = {10000, 100}, .large = {1000, 10}, .variant = PING_PONG, .columns = {"Latency (us)"}
#define WINDOWS .small = {100, 10}, .large = {20, 2}, .windowed = true, .measure = between_pairs

const struct benchmark pair_benchmarks[] = {
	{"latency", "Latency", PINGS, .measure = between_pairs},
	{"multi_lat", "Multi Latency", PAIRS, PINGS, .measure = between_pairs},
	{"latency_mt", "Multi-threaded Latency", PINGS, .unchecked = true, .measure = with_threads},
	{"bw", "Bandwidth", WINDOWS, .variant = STREAM, .columns = {"Bandwidth (MB/s)"}},
	{"bibw", "Bi-Directional Bandwidth", WINDOWS, .variant = BOTH_WAYS, .columns = {"Bandwidth (MB/s)"}},
	{"mbw_mr", "Multiple Bandwidth / Message Rate", PAIRS, WINDOWS, .variant = STREAM, .columns = {"MB/s", "Messages/s"}},
	{"startup", "Init", ANY_NUMBER, .one_size = true, .unchecked = true, .measure = startup, .columns = {"Avg (ms)", "Min (ms)", "Max (ms)"}},
	{.name = NULL},
};
