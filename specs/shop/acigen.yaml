# Every spec in this folder is a service. No tool needs any configuration.
name: shop
description: Look up customers, orders, shipments and payments, and change them.
version: 0.1.0
