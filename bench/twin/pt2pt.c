#include <stddef.h>

#include "twin.h"

enum { DATA_TAG, ACK_TAG };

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
	MPI_Send(outgoing(e, 0), e->size, MPI_BYTE, e->peer, DATA_TAG, MPI_COMM_WORLD);
}

static void receive_one(struct exchange *e)
{
	MPI_Recv(e->recv, e->size, MPI_BYTE, e->peer, DATA_TAG, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
	consume(e);
}

static void post_sends(struct exchange *e, MPI_Request *requests)
{
	for (int i = 0; i < e->window; i++)
		MPI_Isend(outgoing(e, i), e->size, MPI_BYTE, e->peer, DATA_TAG, MPI_COMM_WORLD, &requests[i]);
}

static void post_receives(struct exchange *e, MPI_Request *requests)
{
	for (int i = 0; i < e->window; i++)
		MPI_Irecv(e->recv + i * e->stride, e->size, MPI_BYTE, e->peer, DATA_TAG, MPI_COMM_WORLD, &requests[i]);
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

static double half_round_trip(int size, double rate)
{
	(void)size;
	return 1e6 / rate / 2;
}

static double megabytes(int size, double rate)
{
	return size * rate / 1e6;
}

static double megabytes_both_ways(int size, double rate)
{
	return 2 * megabytes(size, rate);
}

static double messages(int size, double rate)
{
	(void)size;
	return rate;
}

const struct benchmark benchmarks[] = {
	{
		.name = "latency", .title = "Latency",
		.small = {10000, 100}, .large = {1000, 10},
		.iterate = ping_pong,
		.columns = {{"Latency (us)", half_round_trip}},
	},
	{
		.name = "bw", .title = "Bandwidth", .windowed = true,
		.small = {100, 10}, .large = {20, 2},
		.iterate = stream,
		.columns = {{"Bandwidth (MB/s)", megabytes}},
	},
	{
		.name = "bibw", .title = "Bi-Directional Bandwidth", .windowed = true,
		.small = {100, 10}, .large = {20, 2},
		.iterate = stream_both_ways,
		.columns = {{"Bandwidth (MB/s)", megabytes_both_ways}},
	},
	{
		.name = "mbw_mr", .title = "Multiple Bandwidth / Message Rate", .windowed = true, .many_pairs = true,
		.small = {100, 10}, .large = {20, 2},
		.iterate = stream,
		.columns = {{"MB/s", megabytes}, {"Messages/s", messages}},
	},
	{.name = NULL},
};
