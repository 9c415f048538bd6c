/* The point-to-point loops between ranks 0 and 1, as in ../pt2pt.go. */
#include <pthread.h>

#include "twin.h"

enum { ACK_TAG = 1 };

static void post_sends(struct trial *t, MPI_Request *requests)
{
	for (int i = 0; i < t->window; i++)
		MPI_Isend(produce(t, t->send + i * t->stride, t->size), t->size, MPI_BYTE, 1 - t->rank, t->tag, MPI_COMM_WORLD, &requests[i]);
}

static void post_receives(struct trial *t, MPI_Request *requests)
{
	for (int i = 0; i < t->window; i++)
		MPI_Irecv(t->recv + i * t->stride, t->size, MPI_BYTE, 1 - t->rank, t->tag, MPI_COMM_WORLD, &requests[i]);
}

static void consume_window(struct trial *t)
{
	for (int i = 0; t->fresh && i < t->window; i++)
		consume(t, t->recv + i * t->stride, t->size);
}

void ping_pong(struct trial *t, int iterations)
{
	for (int i = 0; i < iterations; i++) {
		if (t->rank == 0)
			MPI_Send(produce(t, t->send, t->size), t->size, MPI_BYTE, 1, t->tag, MPI_COMM_WORLD);
		MPI_Recv(t->recv, t->size, MPI_BYTE, 1 - t->rank, t->tag, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
		consume_window(t);
		if (t->rank == 1)
			MPI_Send(produce(t, t->send, t->size), t->size, MPI_BYTE, 0, t->tag, MPI_COMM_WORLD);
	}
}

void stream(struct trial *t, int iterations)
{
	MPI_Request requests[MAX_WINDOW];
	unsigned char ack = 0;
	for (int i = 0; i < iterations; i++) {
		(t->rank == 0 ? post_sends : post_receives)(t, requests);
		MPI_Waitall(t->window, requests, MPI_STATUSES_IGNORE);
		if (t->rank == 0) {
			MPI_Recv(&ack, 1, MPI_BYTE, 1, ACK_TAG, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
		} else {
			consume_window(t);
			MPI_Send(&ack, 1, MPI_BYTE, 0, ACK_TAG, MPI_COMM_WORLD);
		}
	}
}

void stream_both_ways(struct trial *t, int iterations)
{
	MPI_Request requests[2 * MAX_WINDOW];
	for (int i = 0; i < iterations; i++) {
		post_receives(t, requests);
		post_sends(t, requests + t->window);
		MPI_Waitall(2 * t->window, requests, MPI_STATUSES_IGNORE);
		consume_window(t);
	}
}

static void *run_thread(void *trial)
{
	ping_pong(trial, ((struct trial *)trial)->iterations);
	return NULL;
}

/* Runs t->threads ping-pongs at once, each with its own thread, tag and buffers. */
void ping_pong_on_threads(struct trial *t, int iterations)
{
	pthread_t threads[MAX_THREADS];
	struct trial own[MAX_THREADS];
	for (int i = 0; i < t->threads; i++) {
		own[i] = *t;
		own[i].tag = i;
		own[i].iterations = iterations;
		own[i].buffer_count = 2 * i;
		own[i].send = buffer(&own[i], t->size);
		own[i].recv = buffer(&own[i], t->size);
		if (pthread_create(&threads[i], NULL, run_thread, &own[i]) != 0)
			fail("raise ulimit -u: cannot start", "a thread");
	}
	for (int i = 0; i < t->threads; i++)
		pthread_join(threads[i], NULL);
}
